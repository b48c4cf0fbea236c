"""`solaris mechs`: catalogue files, without a database."""

import json
from argparse import Namespace
from pathlib import Path

from league.catalogue.reading import Catalogue, read_catalogue
from league.files.tables import MOST_BYTES
from solaris.cli.console import Commands, add_command, note, read_file, say


def add_commands(commands: Commands) -> None:
    mechs = commands.add_parser("mechs", help="work with a catalogue file")
    actions = mechs.add_subparsers(title="commands", metavar="COMMAND", required=True)
    parser = add_command(actions, "check", check, "list a file's designs as JSON; store nothing")
    parser.add_argument("file", metavar="FILE", type=Path, help="a catalogue, as CSV or XLSX")


def open_catalogue(path: Path) -> Catalogue:
    return read_catalogue(read_file(path, MOST_BYTES))


def check(options: Namespace) -> None:
    catalogue = open_catalogue(options.file)
    for remark in catalogue.notes:
        note(remark)
    rows = [
        {
            "code": design.code,
            "name": design.name,
            "variant": design.variant,
            "points": design.points,
            "weight_class": design.weight.value,
            "clicks": design.dials.clicks,
        }
        for design in catalogue.designs
    ]
    say(json.dumps(rows, indent=2))
