from dataclasses import replace

import pytest

from games.engine.errors import IllegalMoveError
from games.engine.events import PrivateEvent
from games.engine.moves import AllowWord
from games.engine.setup import Aids
from games.rules.americana import (
    NEW_WORD,
    Spell,
    Spelled,
    WordAllowed,
    WordDiscarded,
    WordFinished,
)
from games.rules.deck import WILDS
from games.rules.spelling import cards_spelling, letters_given
from geography.lexicon import letters_of, load_lexicon
from tests.games.tables import (
    ATLAS,
    WILD,
    cards,
    events,
    ids,
    open_word,
    refusal,
    rig,
    score,
    start,
)

FIRST = 100


def table(hand, *words, other="FL AL", **setup):
    """Each word is its letters and its cards. Their ids count up from FIRST."""
    words = tuple(open_word(number, *word) for number, word in enumerate(words))
    return rig(start("americana", **setup), hand, other, words=words)


def spelled(match):
    return [word.letters for word in match.view(None).words]


class TestWorkedExamples:
    def test_iowa_and_ohio_finish_ohio_for_129(self):
        match = table("IA OH", ("OH", "OR HI")).play(Spell(FIRST, "IA OH", "IO"))
        (finished,) = events(match, WordFinished)
        assert (finished.entry.name, finished.numbers) == ("Ohio", (33, 50, 29, 17))
        assert (score(match), finished.points, spelled(match)) == (129, 129, [])

    def test_a_wild_e_finishes_maine_for_161(self):
        assert score(table(WILD, ("MAIN", "ME AZ IA NV")).play(Spell(FIRST, WILD, "E"))) == 161

    def test_the_player_who_finishes_utah_scores_78(self):
        match = table("TX", ("U", "UT"), other="GA/Austin DE/Helena").play(Spell(FIRST, "TX", "T"))
        assert match.view(None).scores == (0, 0)
        assert match.play(Spell(FIRST, "GA DE", "AH")).view(None).scores == (0, 78)


class TestPlays:
    @pytest.mark.parametrize("letter", ["O", "A", "a"])
    def test_a_card_begins_a_word_with_either_initial(self, letter):
        match = table("OH/Austin").play(Spell(NEW_WORD, "OH", letter))
        assert (spelled(match), match.to_act) == ([letter.upper()], 1)
        assert events(match, Spelled)[0].cards == cards("OH/Austin")

    def test_only_a_wild_gives_e_q_x_y_or_z(self):
        initials = {name[0] for state in ATLAS.values() for name in (state.name, state.capital)}
        assert set(letters_given(WILDS[0])) - initials == set("EQXYZ")

    def test_a_play_may_stop_on_indiana_or_run_past_it(self):
        match = table("AZ PA", ("INDIAN", "IA NV DE ID AL NY"))
        assert events(match.play(Spell(FIRST, "AZ", "A")), WordFinished)
        assert spelled(match.play(Spell(FIRST, "AZ PA", "AP"))) == ["INDIANAP"]

    def test_spaces_are_ignored(self):
        match = table("KS", ("NEWYOR", "NV capitol WA constitution OH RI"))
        (finished,) = events(match.play(Spell(FIRST, "KS", "K")), WordFinished)
        assert finished.entry.name == "New York"

    def test_a_fifth_word_discards_the_one_unchanged_longest(self):
        match = table("TX", ("U", "UT"), ("O", "OH"), ("M", "ME"), ("K", "KS"))
        assert match.view(None).next_discard == FIRST
        match = match.play(Spell(FIRST, "TX", "T"))
        assert match.view(None).next_discard == FIRST + 1
        match = match.play(Spell(NEW_WORD, "FL", "F"))
        assert [event.word.letters for event in events(match, WordDiscarded)] == ["O"]
        assert (spelled(match), match.view(None).scores) == (["UT", "M", "K", "F"], (0, 0))

    def test_nothing_is_discarded_while_there_is_room(self):
        match = table("TX", ("U", "UT"), ("O", "OH"), ("M", "ME"))
        assert match.view(None).next_discard is None
        assert len(spelled(match.play(Spell(NEW_WORD, "TX", "T")))) == 4

    def test_plays_are_no_evidence(self):
        match = table("IA OH", ("OH", "OR HI")).play(Spell(FIRST, "IA OH", "IO"))
        assert events(match, PrivateEvent) == []

    @pytest.mark.parametrize(
        ("move", "code"),
        [
            (Spell(FIRST, "", ""), "no-cards"),
            (Spell(FIRST, "AZ", "A"), "not-in-hand"),
            (Spell(FIRST, "TX TX", "TT"), "card-repeated"),
            (Spell(FIRST, "TX", "TA"), "one-letter-a-card"),
            (Spell(FIRST, "TX", "S"), "wrong-letter"),
            (Spell(FIRST, WILD, "7"), "wrong-letter"),
            (Spell(7, "TX", "T"), "no-such-word"),
            (Spell(NEW_WORD, "TX old-glory", "TE"), "one-card-to-begin"),
            (Spell(FIRST, "TX KS", "TK"), "not-a-word"),
        ],
    )
    def test_refusals(self, move, code):
        assert refusal(table("TX KS old-glory", ("U", "UT")), move) == code


class TestTheList:
    def test_an_offensive_beginning_is_refused_like_any_other_and_can_be_run_past(self):
        match = table("SC SD AZ", ("A", "AL"), added_words=("Assateague",))
        with pytest.raises(IllegalMoveError) as caught:
            match.play(Spell(FIRST, "SC SD", "SS"))
        assert (caught.value.code, caught.value.details) == ("not-a-word", {})
        assert spelled(match.play(Spell(FIRST, "SC SD AZ", "SSA"))) == ["ASSA"]

    def test_an_allowed_word_joins_the_list_without_taking_a_turn(self):
        match, move = table("TX KS", ("U", "UT")), Spell(FIRST, "TX KS", "TK")
        match = match.play(AllowWord("Ut-k"))
        assert (events(match, WordAllowed), match.to_act) == ([WordAllowed("Ut-k")], 0)
        assert score(match.play(move)) == 45 + 28 + 34

    def test_earlier_turns_stand(self):
        match = table("TX", ("UTA", "UT TN AZ")).play(AllowWord("Uta"))
        assert (spelled(match), score(match)) == (["UTA"], 0)

    @pytest.mark.parametrize("word", ["", "UT", "Ohio", "ass"])
    def test_a_short_listed_or_offensive_word_changes_nothing(self, word):
        match = table("TX")
        assert match.play(AllowWord(word)).state == match.state

    def test_a_word_has_at_least_three_letters(self):
        match = table("TX", ("U", "UT"), added_words=("UT",))
        assert spelled(match.play(Spell(FIRST, "TX", "T"))) == ["UT"]

    def test_every_state_and_capital_can_be_finished(self):
        lexicon, table_of_wilds = load_lexicon(), table(ids(WILDS[:5]))
        for name in (name for state in ATLAS.values() for name in (state.name, state.capital)):
            letters, done = letters_of(name), 0
            match = table_of_wilds
            for end in range(1, len(letters) + 1):
                part = letters[:end]
                if end < len(letters) and (lexicon.get(part) or lexicon.is_offensive(part)):
                    continue
                word = match.state.words[0].id if done else NEW_WORD
                match = match.play(Spell.using(word, WILDS[: end - done], letters[done:end]))
                state = replace(match.state, seat=0, hands=table_of_wilds.state.hands)
                match, done = replace(match, state=state), end
            assert events(match, WordFinished)[0].entry.letters == letters

    def test_any_card_can_begin_a_word(self):
        for card in (*ATLAS, WILD):
            match = table(card)
            assert match.rules.legal_moves(match.view(0))


class TestWordBank:
    def test_shows_five_words_with_familiar_ones_first(self):
        (bank,) = table("TX", ("M", "ME"), word_bank=True).view(None).word_bank.values()
        assert len(bank) == 5
        assert all(word.familiar and word.letters.startswith("M") for word in bank)

    def test_is_off_except_for_a_seat_with_hints(self):
        match = table("TX", ("M", "ME"), aids=(Aids(hints=True), Aids()))
        assert [len(match.view(seat).word_bank) for seat in (0, 1, None)] == [1, 0, 0]


def test_spelling_tries_another_card_when_the_first_is_needed_later():
    hand = cards("AZ/Helena AL")
    assert ids(cards_spelling("AH", hand)) == "AL AZ"
    assert cards_spelling("HH", hand) is None
