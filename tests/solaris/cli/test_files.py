"""`mechs check`, `duel` and `verify`: the commands that work on files alone."""

import hashlib
import json
from pathlib import Path

import pytest

from league.catalogue import starter
from league.files.tables import MOST_BYTES
from solaris.cli import main
from tests.shared_data import shared_file
from tests.solaris.cli.outcomes import succeeded

STARTERS = Path(starter.__file__).with_name("starter.csv")
THREE = "H-PIPIT,H-STOAT,H-PIPIT"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file"


@pytest.fixture
def duel(capsys):
    def play(*arguments, catalogue=STARTERS):
        assert main(["duel", str(catalogue), *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    return play


def test_check_lists_the_designs_and_keeps_its_notes_apart(solaris, file):
    file.write_text("name,points,clicks,paint\nBrick,180,12,red\n")
    done = solaris("mechs", "check", file)
    assert json.loads(succeeded(done)) == [
        {
            "code": "Brick",
            "name": "Brick",
            "variant": "",
            "points": 180,
            "weight_class": "heavy",
            "clicks": 12,
        }
    ]
    assert "paint" in done.stderr


def test_check_names_the_row_and_the_cell_that_is_wrong(refusal, file):
    file.write_text("name,points\nBrick,lots\n")
    message = refusal("mechs", "check", file)
    assert "row 2" in message.lower()
    assert "lots" in message


def test_a_file_over_the_limit_is_refused(refusal, file):
    file.write_bytes(b"x" * (MOST_BYTES + 1))
    assert "larger than" in refusal("mechs", "check", file)


@pytest.mark.parametrize("command", [["mechs", "check"], ["duel", "--seed", "1"], ["verify"]])
def test_a_missing_file_or_a_folder_is_named(refusal, tmp_path, command):
    assert f"Cannot read {tmp_path / 'nowhere'}" in refusal(*command, tmp_path / "nowhere")
    assert f"Cannot read {tmp_path}" in refusal(*command, tmp_path)


def test_a_duel_is_played_and_verified_with_no_database_or_data_folder(solaris, data, file):
    unusable = {"DATABASE_URL": "nonsense"}
    file.write_text(succeeded(solaris("duel", STARTERS, "--seed", 1, "--mechs", THREE, **unusable)))
    assert "agrees" in succeeded(solaris("verify", file, **unusable))
    assert not data.exists()


def test_the_same_seed_prints_the_same_record_in_any_process(solaris):
    first, second = (
        succeeded(solaris("duel", STARTERS, "--seed", 7, "--mechs", THREE, PYTHONHASHSEED=salt))
        for salt in "12"
    )
    assert first == second


def test_the_seed_and_the_arena_each_change_the_duel(duel):
    usual = duel("--mechs", THREE, "--seed", "1")["events"]
    assert duel("--mechs", THREE, "--seed", "2")["events"] != usual
    assert duel("--mechs", THREE, "--seed", "1", "--arena", "ishiyama")["events"] != usual


def test_codes_take_seats_in_order_in_any_case_and_may_repeat(duel):
    placings = duel("--seed", "1", "--mechs", "h-pipit, H-STOAT,H-PIPIT")["placings"]
    by_seat = sorted(placings, key=lambda row: row["seat"])
    assert [row["code"] for row in by_seat] == THREE.split(",")


def test_without_codes_every_design_with_dials_plays(duel, file):
    header, *rows = STARTERS.read_text().splitlines()
    file.write_text("\n".join([header, *rows[:2], "BARE,Bare,,80"]))
    placings = duel("--seed", "1", catalogue=file)["placings"]
    assert {row["code"] for row in placings} == {row.split(",")[0] for row in rows[:2]}


def test_the_published_dials_play_a_duel_that_verifies(duel, file):
    record = duel("--seed", "1", catalogue=shared_file("published-dials.csv"))
    file.write_text(json.dumps(record))
    assert main(["verify", str(file)]) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--mechs", THREE], "--seed"),
        (["--seed", "", "--mechs", THREE], "a seed is"),
        (["--seed", "1", "--mechs", "H-PIPT,H-STOAT"], "Did you mean 'H-PIPIT'?"),
        (["--seed", "1", "--mechs", "H-PIPIT,,H-STOAT"], "empty code"),
        (["--seed", "1", "--mechs", "H-PIPIT"], "not 1"),
        (["--seed", "1"], "--mechs"),
        (["--seed", "1", "--mechs", THREE, "--arena", "moon"], "the-jungle"),
    ],
)
def test_a_duel_that_cannot_be_played_says_why(refusal, arguments, cause):
    assert cause in refusal("duel", STARTERS, *arguments)


def test_a_design_without_dials_cannot_take_a_seat(refusal, file):
    file.write_text("name,points\nBrick,180\n")
    assert "Brick" in refusal("duel", file, "--seed", "1", "--mechs", "Brick,Brick")


def test_verify_refuses_a_record_with_a_changed_winner(duel, refusal, file):
    record = duel("--seed", "1", "--mechs", THREE)
    record["placings"].reverse()
    file.write_text(json.dumps(record))
    assert "placing" in refusal("verify", file)


def test_verify_catches_a_whole_duel_played_again_from_another_seed(duel, refusal, file, capsys):
    published = hashlib.sha256(b"1").hexdigest()
    file.write_text(json.dumps(duel("--seed", "2", "--mechs", THREE)))
    assert "another seed" in refusal("verify", file, "--hash", published)
    assert "64 characters" in refusal("verify", file, "--hash", published[1:])

    record = duel("--seed", "1", "--mechs", THREE)
    record["entrants"][record["placings"][0]["seat"] - 1]["callsign"] = "Kelp\x1b"
    file.write_text(json.dumps(record))
    assert main(["verify", str(file), "--hash", published.upper()]) == 0
    assert "1st  Kelp\n" in capsys.readouterr().out
    assert main(["verify", str(file)]) == 0
    assert published in capsys.readouterr().out


@pytest.mark.parametrize("content", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000], ids=len)
def test_verify_refuses_what_is_not_json(refusal, file, content):
    file.write_bytes(content)
    assert "not JSON" in refusal("verify", file)


@pytest.mark.parametrize("content", ["null", "[]", "{}", '{"format": 1}'])
def test_verify_refuses_json_that_is_no_record(refusal, file, content):
    file.write_text(content)
    assert "record" in refusal("verify", file)


@pytest.mark.parametrize("arguments", [[], ["mechs"], ["dance"]])
def test_a_missing_or_unknown_command_shows_the_usage(refusal, arguments):
    assert "usage: solaris" in refusal(*arguments)
