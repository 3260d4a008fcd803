"""The atlas: a map on which a child looks up any state."""
