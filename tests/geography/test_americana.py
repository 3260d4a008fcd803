from geography.americana import load_americana
from geography.atlas import load_atlas


def test_every_state_has_words_whose_glosses_name_it():
    assert list(load_americana()) == list(load_atlas())
    for code, words in load_americana().items():
        assert 2 <= len(words) <= 3
        assert all(load_atlas()[code].name in word.gloss for word in words), code
