"""The address that phones are given, and its QR code."""

import io

import pytest
import segno
from rich.console import Console
from rich.text import Text

from solaris.cli.serve.lan import likeliest_first
from solaris.cli.serve.qr import print_qr_code

ADDRESS = "http://192.168.1.23:8000/"
MODULES = [[bool(dark) for dark in row] for row in segno.make_qr(ADDRESS).matrix_iter()]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (("eth0", "172.20.0.5"), ("docker0", "172.17.0.1")),
        (("en0", "10.0.1.9"), ("utun3", "10.0.0.2")),
        (("Ethernet", "10.0.1.9"), ("vEthernet (WSL)", "192.168.80.1")),
        (("Wi-Fi", "10.0.1.9"), ("Ethernet 2", "192.168.56.1")),
        (("eth1", "192.168.1.23"), ("wlan0", "100.64.0.7")),
        (("eth1", "192.168.1.23"), ("eth0", "172.16.0.7")),
    ],
)
def test_the_stores_own_network_comes_first_and_the_others_are_kept(better, worse):
    assert likeliest_first([worse, better]) == [better[1], worse[1]]


def test_addresses_that_no_phone_can_reach_are_left_out():
    assert likeliest_first([("lo", "127.0.0.1"), ("eth0", "169.254.3.4")]) == []


def printed(encoding, colours):
    screen = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    console = Console(file=screen, color_system=colours, no_color=False, width=40)
    print_qr_code(ADDRESS, console)
    return screen.buffer.getvalue().decode(encoding).splitlines()


def test_the_code_sets_both_its_colours_so_that_the_theme_cannot_invert_it():
    lines = printed("utf-8", "256")
    assert all(line.startswith("\x1b[38;5;231;48;5;16m") for line in lines)
    dark = [
        [cell not in light for cell in Text.from_ansi(line).plain]
        for line in lines
        for light in ("▀█", "▄█")
    ]
    assert dark[: len(MODULES)] == MODULES


def test_a_console_without_block_characters_gets_coloured_spaces():
    rows = [line.split("\x1b[0m")[:-1] for line in printed("cp1252", "256")]
    assert [[cell == "\x1b[48;5;16m  " for cell in row] for row in rows] == MODULES


def test_a_console_without_colour_either_gets_plain_characters():
    assert [[cell == "#" for cell in line[::2]] for line in printed("ascii", None)] == MODULES
