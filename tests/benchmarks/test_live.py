import json

from benchmarks.live.__main__ import main

KEYS = {"system", "students", "cpu_ms_per_move", "p95_ms", "rss_mb", "moves", "errors"}


def test_two_tables_play_and_give_one_row(tmp_path):
    # One beat, however slow the computer.
    pace = ["--seconds", "2", "--warm-up", "0", "--interval", "2"]
    main(["--system", "stateside", "--students", "8", "--out", str(tmp_path), *pace])
    [row] = json.loads((tmp_path / "live.json").read_text())
    assert set(row) == KEYS
    assert (row["system"], row["students"], row["errors"]) == ("stateside", 8, 0)
    assert row["moves"] >= 1
    assert row["cpu_ms_per_move"] >= 0
    assert min(row["p95_ms"], row["rss_mb"]) > 0
