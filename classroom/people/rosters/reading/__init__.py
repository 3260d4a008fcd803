"""Reads class lists from pasted text, text files and workbooks. It stores nothing."""
