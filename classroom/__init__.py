"""Everything that Stateside stores, as one small Django app for each feature."""
