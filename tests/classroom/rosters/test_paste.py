import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.rosters.names import MAX_NAME_LENGTH
from classroom.rosters.paste import MAX_PASTE_LENGTH, PasteError, read_names


@pytest.mark.parametrize(
    "text",
    [
        "José Peña",
        "Peña, José",
        "Peña,José,",
        '"Peña, José"',
        "\ufeff  José\u00a0 Peña\u200b \r\n\r\n",
        "Jose\u0301 Pen\u0303a",
        "1. José Peña\n2.\n",
        "12) Peña, José",
        "3.José Peña",
        "• José Peña",
        "- José Peña",
        "\uf0b7\tJosé Peña",
        "José\tPeña",
        "7\tJosé\tPeña\t000120\tjose@school.invalid",
        "\t\t\nPeña, José\t000120",
        "Students:\nJosé Peña",
        "Last name\tFirst name\tLunch\nPeña\tJosé\tPacked",
        "ID\tStudent\tLunch\n1\tPeña, José\tPacked",
        "First Name,Last Name\nJosé,Peña",
        "Last, First\nPeña, José",
        "Apellido;Nombre\nPeña;José",
    ],
)
def test_every_way_of_writing_a_name_gives_the_same_child(text):
    assert read_names(text) == [("José", "Peña")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Mary Kate O'Brien", ("Mary Kate", "O'Brien")),
        ("Liam de la Cruz", ("Liam", "de la Cruz")),
        ("Van Nguyễn", ("Van", "Nguyễn")),
        ("Zoë Smith-Hall", ("Zoë", "Smith-Hall")),
        ("Sam Reed Jr.", ("Sam", "Reed Jr.")),
        ("Sam Reed, Jr.", ("Sam", "Reed Jr.")),
        ("Reed, Jr., Sam", ("Sam", "Reed Jr.")),
        ("A.J. Page", ("A.J.", "Page")),
        ("Ava", ("Ava", "")),
        ("Student 7", ("Student", "7")),
        ("=1+1", ("=1+1", "")),
    ],
)
def test_where_the_last_name_starts(text, name):
    assert read_names(text) == [name]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ava, Ben, Cy", "one name on each line"),
        ("Ava Miller; Ben Ortiz", "one name on each line"),
        ("Ava\tMiller\tPacked", "columns are unclear"),
        ("Ava Miller\tBen Ortiz", "columns are unclear"),
        ("Room 12 roster", "heading"),
        ("000120", "no first name"),
        ("ava@school.invalid", "email"),
        ("Jos\ufffd", "letter was lost"),
        ("A" * 41, "at most 40"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(PasteError) as caught:
        read_names(f"Linh Nguyễn\n\n{line}")
    [problem] = caught.value.problems
    assert problem.startswith("Line 3, ")
    assert cause in problem


def test_a_title_above_the_headings_does_not_become_a_child():
    with pytest.raises(PasteError) as caught:
        read_names("Maple Elementary\nFirst\tLast\nAva\tMiller")
    assert "above the column headings" in caught.value.problems[0]


def test_too_much_text_is_refused_whole():
    with pytest.raises(PasteError) as caught:
        read_names("x" * (MAX_PASTE_LENGTH + 1))
    assert "10,000 characters" in caught.value.problems[0]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from([*'\t\n ,;"\0-1.', "Ava", "Jr", "Last"])).map("".join))
def test_any_text_gives_storable_names_or_our_own_error(text):
    try:
        names = read_names(text)
    except PasteError:
        return
    for name in names:
        assert name.first
        assert all(len(part) <= MAX_NAME_LENGTH and "\0" not in part for part in name)
