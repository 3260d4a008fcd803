from classroom.learning.sets.picker import StatesField


def test_states_clean_to_one_of_each_in_order_of_name():
    assert StatesField().clean(["IA", "AL", "IN", "AK", "IA"]) == ["AL", "AK", "IN", "IA"]


def test_an_optional_picker_may_be_empty():
    assert StatesField(required=False).clean([]) == []
