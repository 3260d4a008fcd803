from hashlib import sha256

from games.engine.dice import Dice


def test_a_roll_is_a_plain_hash_so_it_cannot_change_with_python():
    assert Dice("seed").roll("deck", 3) == int(sha256(b"seed\x1fdeck\x1f3").hexdigest()[:16], 16)


def test_a_shuffle_keeps_every_item_and_depends_on_its_labels():
    first, second = (Dice("seed").shuffled(range(20), label) for label in "ab")
    assert sorted(first) == sorted(second) == list(range(20))
    assert first != second


def test_a_fork_does_not_carry_its_seed():
    assert "secret" not in repr(Dice("secret").fork("bot"))


def test_chance_is_fair():
    assert 200 < sum(Dice("seed").chance(0.25, n) for n in range(1000)) < 300
