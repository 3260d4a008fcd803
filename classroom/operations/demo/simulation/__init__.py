"""The demo class's children, and the term that they live through."""
