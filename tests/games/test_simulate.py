import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from games.simulation import Trial, seating, summarize


def simulate(capsys, arguments):
    call_command("simulate", *arguments.split())
    return capsys.readouterr()


def test_json_counts_wins_for_each_bot_and_a_seed_repeats(capsys):
    arguments = "neighbors --bots rookie,expert --rules published --games 4 --seed 1 --json"
    first, second = (json.loads(simulate(capsys, arguments).out) for _ in range(2))
    assert (first["games"], first["finished"], first["wins"]) == (4, 4, [0, 4])
    assert first["median_turns"] == second["median_turns"] > 0
    assert first["moves_per_second"] > 0


def test_a_set_of_states_is_played(capsys):
    arguments = "capitals --bots expert,beginner --games 2 --json --states"
    few, whole = (
        json.loads(simulate(capsys, f"{arguments} {k}").out) for k in ("southwest", "all")
    )
    assert (few["states"], few["finished"]) == ("southwest", 2)
    assert few["median_turns"] < whole["median_turns"]


def test_the_table_comes_with_a_progress_bar(capsys):
    output = simulate(capsys, "capitals --bots expert,regular --games 2")
    assert "regular" in output.out
    assert "Finished: 2 of 2 games" in output.out
    assert "0/2" in output.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess", "invalid choice: 'chess'"),
        ("capitals --bots expert,genius", "'genius' is not a level"),
        ("capitals --bots expert", "seats 2 to 6 players, but --bots names 1"),
        ("capitals --rules house", "invalid choice: 'house'"),
        ("capitals --states narnia", "invalid choice: 'narnia'"),
        ("match-em --states west", "match-em needs its whole deck. --states works with capitals"),
        ("capitals --games 0", "--games must be from 1"),
    ],
)
def test_bad_arguments_are_explained(capsys, arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(capsys, arguments)


def test_every_bot_gets_every_seat_equally_and_changes_neighbors():
    tables = [seating(4, index, "seed") for index in range(40)]
    assert set(Counter(pair for table in tables for pair in enumerate(table)).values()) == {10}
    assert {table[(table.index(0) + 1) % 4] for table in tables} == {1, 2, 3}


def test_a_tie_splits_the_win_and_an_unfinished_game_has_none():
    trials = [Trial(winners, 10, 10, 1.0, 0.1) for winners in [(0, 2), (0,), ()]]
    summary = summarize(trials, bots=3)
    assert (summary.wins, summary.games, summary.finished) == ((1.5, 0, 0.5), 3, 2)
