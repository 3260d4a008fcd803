from django.dispatch import Signal

# Sent in the transaction that saved a child's settings, with the child's classes locked.
# `before` is the Student as they were, and `values` are the fields that were saved.
accommodations_changed = Signal()
