"""The one reader of class lists: pasted text, CSV, TSV and XLSX. It touches no disk or database."""
