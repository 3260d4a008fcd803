"""Classes and the children in them."""
