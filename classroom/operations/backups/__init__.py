"""Copies of everything stored, and bringing one back."""
