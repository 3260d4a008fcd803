"""The life of a child's data: moved, merged, exported, erased and expired."""
