"""`solaris backup` and `solaris restore`."""

import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings

from rulebook.words import count
from solaris.backups.archive import SUFFIX, Archive, Manifest, is_marked, is_whole
from solaris.cli import site
from solaris.cli.console import Commands, Refused, add_command, note, say
from solaris.cli.serve import demo
from solaris.data_folder import SECRET_KEY_FILE

STANDARD = "-"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "backup", backup, "save the whole site in one file")
    parser.add_argument("file", metavar="FILE", help="where to write it; - is standard output")
    site.add_demo_option(parser)

    parser = add_command(commands, "restore", restore, "replace the whole site with a backup")
    parser.add_argument("file", metavar="FILE", help="the backup; - is standard input")
    site.add_demo_option(parser)


def backup(options: Namespace) -> None:
    from solaris.backups.saving import save_backup, temporary_backup
    from solaris.cli.opening import open_as_it_is

    open_as_it_is(site.choose_folder(demo=options.demo))
    if options.file != STANDARD:
        path = Path(options.file).expanduser().resolve()
        _require_replaceable(path)
        save_backup(path)
        say(f"The whole site is saved in {path}")
        say("Keep it private, and on another disk.")
    elif sys.stdout.isatty():
        raise Refused("A backup is not for a terminal. Name a file, or redirect the output to one.")
    else:
        with temporary_backup() as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
        sys.stdout.flush()


def _require_replaceable(path: Path) -> None:
    from solaris.backups.saving import key_digest

    if path.is_dir():
        raise Refused(f"{path} is a folder. Name a file, such as {path / 'league.backup'}")
    if not path.parent.is_dir():
        raise Refused(f"There is no folder {path.parent}. Make it, or plug its drive in.")
    if path.is_file():
        with path.open("rb") as file:
            # On a new computer, `backup` typed for `restore` would destroy the only copy.
            if is_whole(file) and Archive(file).manifest.secret_key_digest != key_digest():
                raise Refused(
                    f"{path} is the backup of another site. To bring it here, use "
                    "`solaris restore`. To back this site up, choose another name."
                )
            if is_marked(file) or not path.stat().st_size:
                return
    if path.exists():
        raise Refused(f"{path} exists and is not a Solaris backup. Choose another name.")


def restore(options: Namespace) -> None:
    from solaris.backups.restoring import restore as restore_archive
    from solaris.cli.opening import alone_with_site

    folder = site.choose_folder(demo=options.demo)
    with _opened(options.file, folder) as file:
        archive = Archive(file)
        with alone_with_site(folder):
            restore_archive(archive, lambda path: say(f"The present data is saved in {path}"))
            demo.mark_finished(folder)
    _say_what_is_restored(archive.manifest, folder)
    _warn_of_another_key(archive.manifest, folder)


@contextmanager
def _opened(name: str, folder: Path) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        path = Path(name).expanduser()
        if name != STANDARD and path.is_dir():
            raise Refused(
                f"{path} is a folder. Name the {SUFFIX} file itself; "
                "if a program has unpacked it, use the original."
            )
        try:
            file = sys.stdin.buffer if name == STANDARD else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise Refused(f"Cannot read {path.absolute()}: {error.strerror}.") from None
        if file.isatty():
            raise Refused("Name a backup's file, or redirect the input from one.")
        if not file.seekable():
            pipe, file = file, stack.enter_context(TemporaryFile(dir=folder))
            shutil.copyfileobj(pipe, file)
        yield file


def _say_what_is_restored(manifest: Manifest, folder: Path) -> None:
    """Enough to notice the wrong file, or the wrong place."""
    from solaris.cli.opening import place_of

    made_at = datetime.fromisoformat(manifest.made_at)
    leagues = count(manifest.tables["league_league"].rows, "league")
    say(f"The site in {place_of(folder)} is now as it was on {made_at:%Y-%m-%d at %H:%M %Z}.")
    say(f"It has {leagues}, and can be started{' with --demo' if settings.DEMO else ''}.")


def _warn_of_another_key(manifest: Manifest, folder: Path) -> None:
    from solaris.backups.saving import key_digest, key_is_from_environment

    key_is_restored = manifest.secret_key and not key_is_from_environment()
    if key_is_restored or manifest.secret_key_digest == key_digest():
        return
    old = f"the key in {folder / SECRET_KEY_FILE}" if manifest.secret_key else "the old site's"
    note(
        "This site has another secret key. Passwords and API tokens work, but everyone must log in "
        f"again, and unused invitations are void. To keep those, set SOLARIS_SECRET_KEY to {old}"
    )
