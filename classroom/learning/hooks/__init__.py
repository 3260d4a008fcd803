"""The card that teaches one state, and the memory hooks that a teacher writes for it.

In a view, `selectors.state_cards(school_class)` gives a card for each postal code. In a template:

    {% load state_cards %}
    {% state_card_assets %}    in the head
    {% state_card card %}      as wide as its parent, and sized by the parent's font

A page that shows a child a card may tell the learner model with `services.record_showing`.
"""
