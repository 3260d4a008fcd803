"""The board of Made in the USA. Its grid lies sideways, so that it fits a laptop."""
