import csv
import io

from django.core.management import call_command

from geography.lexicon import load_lexicon


def printed(command):
    out = io.StringIO()
    call_command(command, stdout=out)
    return out.getvalue().splitlines()


def test_deck_prints_a_header_and_fifty_states():
    lines = printed("deck")
    assert len(lines) == 51
    assert lines[0].startswith(
        "code,name,capital,statehood_order,area_rank,population_rank_1975,neighbors,"
    )
    assert (
        "OH,Ohio,Columbus,17,34,6,IN KY MI PA WV,,7,Midwest,Buckeye State,Columbus,"
        'Canada; Lake Erie,"“Oh, hi!” we wave from a column bus, twenty floors tall."'
    ) in lines


def test_deck_ends_with_the_hook_as_a_plain_sentence():
    rows = {row["code"]: row for row in csv.DictReader(printed("deck"))}
    assert list(rows["PA"].items())[-1] == (
        "hook",
        "A pencil combs a very hairy burger before lunch.",
    )


def test_deck_keeps_water_borders_apart():
    rows = {row["code"]: row for row in csv.DictReader(printed("deck"))}
    assert (rows["MI"]["neighbors"], rows["MI"]["water_neighbors"]) == ("IN OH WI", "IL MN")
    assert rows["HI"]["neighbors"] == ""


def test_words_prints_the_whole_list_in_alphabetical_order():
    header, *rows = csv.reader(printed("words"))
    assert header == ["word", "familiar", "gloss", "name", "category"]
    assert [row[0] for row in rows] == sorted(word.letters for word in load_lexicon())
    assert {row[1] for row in rows} == {"0", "1"}
    gloss = "The 11th state, called the Empire State. Its capital is Albany."
    assert ["NEWYORK", "1", gloss, "New York", "states"] in rows
