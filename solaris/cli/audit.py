"""`solaris audit`: does every balance equal the sum of its ledger?"""

from argparse import Namespace

from solaris.cli import site
from solaris.cli.console import Commands, Refused, add_command, say


def add_commands(commands: Commands) -> None:
    site.add_demo_option(
        add_command(commands, "audit", audit, "check every balance against its ledger")
    )


def audit(options: Namespace) -> None:
    site.open_site(site.choose_folder(demo=options.demo), migrate=False)
    from league.ledger.audit import audit as audit_ledger

    result = audit_ledger()
    if result.discrepancies:
        raise Refused("\n  ".join(["The books do not agree:", *result.discrepancies]))
    say(f"Every balance equals the sum of its ledger ({result.checked:,} checked).")
