"""Makes a form that is submitted twice act only once."""
