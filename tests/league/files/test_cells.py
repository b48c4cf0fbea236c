import pytest

from league.files.cells import BadCell, listed, quoted, tidy, whole_number


@pytest.mark.parametrize(
    "text",
    [
        "1000",
        "+1000",
        "01000",
        "1,000",
        "1 000",
        "1\u00a0000",
        "1\u202f000",
        "1’000",
        "1000.0",
        "1000,00",
        "1,000.00",
        "1.000,00",
        "1.00E+03",
        "\uff11\uff10\uff10\uff10",
    ],
)
def test_a_thousand_is_a_thousand_however_it_is_written(text):
    assert whole_number(text, 0, 9999) == 1000


@pytest.mark.parametrize("text", ["-2", "−2", "–2", "-2.0"])
def test_any_dash_is_a_minus_sign(text):
    assert whole_number(text, -9, 9) == -2


def test_two_points_can_only_be_grouping():
    assert whole_number("1.000.000", 0, 10**7) == 1_000_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.200", '"1.200" could mean 1.2 or 1200. Write it with no point.'),
        ("100.000", '"100.000" could mean 100 or 100000. Write it with no point.'),
        ("109.5", '"109.5" is not a whole number.'),
        ("109,5", '"109,5" is not a whole number.'),
        ("10,000", '"10,000" must be from 1 to 9,999.'),
        ("0", '"0" must be from 1 to 9,999.'),
        ("NaN", '"NaN" is not a number.'),
        ("1_0", '"1_0" is not a number.'),
        ("1 0", '"1 0" is not a number.'),
        ("1e999999", '"1e999999" is not a number.'),
        ("4-Jan", "turned this into a date"),
    ],
)
def test_a_bad_number_is_refused_with_its_cause(text, message):
    with pytest.raises(BadCell) as refusal:
        whole_number(text, 1, 9999)
    assert message in str(refusal.value)


def test_typography_is_undone_and_accents_are_kept():
    assert tidy(" E\u0301pe\u0301e\u00a0\u200b \u2018Mk–2’\n") == "Épée 'Mk-2'"


def test_a_message_shows_only_the_printable_start_of_a_cell():
    assert quoted("\x1b" + "x" * 500) == '"?' + "x" * 39 + '…"'


def test_a_long_list_is_cut_short():
    assert listed("ABCDEFGHIJKL") == "A, B, C, D, E, F, G, H, I, J and 2 more"
