"""`solaris lab`."""

import json

from solaris.cli import main

TINY = ["lab", "--pilots", "3", "--nights", "1", "--rounds", "1", "--seasons", "2"]


def test_the_result_hangs_on_the_seed_and_not_on_the_jobs(capsys):
    def printed(*more):
        assert main([*TINY, *more]) == 0
        return capsys.readouterr().out

    alone = json.loads(printed("--json"))
    assert alone == json.loads(printed("--json", "--jobs", "2"))
    assert alone != json.loads(printed("--json", "--seed", "2"))
    assert "WEALTH OVER THE SEASON" in printed()


def test_a_season_past_the_limits_is_refused(capsys):
    assert main(["lab", "--nights", "31"]) == 1
    assert "Nights in a season: 1 to 30, not 31." in capsys.readouterr().err
