"""Questions chosen for one child, off turn or alone, and the map that right answers light."""
