"""Opens pages on a phone, and notes what axe finds and what overflows."""

from urllib.parse import urlsplit

from django.urls import resolve

NOT_PAGES = {"logout", "match-record", "calendar-feed", "bout-record", "bout-state", "bout-plan"}
# These need a simulator, so test_simulations.py inspects them.
SIMULATED = {"simulation", "advisor", "new-lab-run", "lab-run", "change-lab-run", "lab-compare"}


def name_of(address):
    return resolve(urlsplit(address).path).url_name


def is_page(name):
    return name not in {*NOT_PAGES, "api-schema", "backup-download"} and not name.startswith(
        "export-"
    )


class Inspector:
    def __init__(self):
        self.seen, self.faults = set(), {}

    def check(self, phone):
        phone.run("document.querySelectorAll('details').forEach((d) => d.open = true)")
        faults = phone.serious_violations()
        if phone.overflows:
            faults.append("wider than the phone")
        self.seen.add(name_of(phone.path))
        if faults:
            self.faults[phone.path] = faults

    def visit(self, phone, *addresses):
        for address in addresses:
            phone.open(address)
            self.check(phone)

    def follow_links(self, phone, *starts):
        todo = list(starts)
        while todo:
            address = todo.pop(0)
            if address in starts or name_of(address) not in self.seen:
                self.visit(phone, address)
                self.seen.add(name_of(address))
                links = phone.run("[...document.links].map((link) => link.href)")
                todo += [a for a in links if a.startswith("http") and is_page(name_of(a))]
