"""The one reader of class lists: pasted text, text files and workbooks. It stores nothing."""
