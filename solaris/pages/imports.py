"""Importing a file: choose it, read what it would do, confirm."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse

from league.catalogue.changes import Imported
from league.catalogue.editing import import_designs
from league.catalogue.mtf.archives import MOST_FILES
from league.catalogue.notation import COLUMNS
from league.catalogue.opening import read_for_league
from league.catalogue.reading import Catalogue
from league.files.cells import listed
from league.files.problems import problems_of
from league.models import HeldUpload
from league.paper.importing import import_pilots
from league.paper.planning import Plan
from league.paper.reading import MOST_PILOTS, PaperLeague, read_paper_league
from league.previews import HELD_MINUTES, discard_upload, held_upload, hold_upload
from rulebook.errors import Overtaken, RuleBroken
from rulebook.words import count
from solaris.pages.base import Done, LeaguePage
from solaris.uploads import as_one_file

Contents = TypeVar("Contents")
Report = TypeVar("Report")


class UploadForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True,
        max_length=255,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def __init__(self, kind: HeldUpload.Kind, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["file"].label = f"{kind.label} file"


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(upload, initial) for upload in data or [None]]


class MechFilesForm(forms.Form):
    # No `accept`: a phone greys out every file of a type that it does not know, as with .mtf.
    file = SeveralFilesField(
        label="Mech files, a zip or a price list",
        allow_empty_file=True,
        max_length=255,
        widget=SeveralFiles,
    )


class ConfirmForm(forms.Form):
    fingerprint = forms.CharField(max_length=64)


class ImportPage(LeaguePage, Generic[Contents, Report]):
    """The upload is only held. It is read when the page is shown, and again to confirm it."""

    kind: HeldUpload.Kind

    def read(self, data: bytes) -> Contents:
        raise NotImplementedError

    def run(self, contents: Contents, **how: Any) -> Report:
        raise NotImplementedError

    def rows(self, report: Report) -> list[Any]:
        raise NotImplementedError

    def done(self, report: Report) -> Done:
        raise NotImplementedError

    def upload_form(self) -> forms.Form:
        return self.form(UploadForm, "preview", kind=self.kind)

    def load(self, slug: str) -> None:
        super().load(slug)
        self.only(self.is_staff, "judges and organizers")
        self.held = held_upload(self.actor, self.league, self.kind)

    @cached_property
    def reading(self) -> Contents | RuleBroken:
        if self.held is None:
            return Overtaken(
                "upload_gone",
                f"That file is no longer held: it was imported, or {HELD_MINUTES} minutes have "
                "passed. Choose it again.",
            )
        try:
            return self.read(bytes(self.held.data))
        except RuleBroken as refusal:
            return refusal

    def contents(self) -> Contents:
        if isinstance(self.reading, RuleBroken):
            raise self.reading
        return self.reading

    def post(self, request: HttpRequest) -> HttpResponse:
        if request.POST.get("do") == "confirm":
            # Now, as an action runs in a transaction, and on SQLite that stops every other writer.
            _ = self.reading
        return super().post(request)

    def context(self) -> dict[str, Any]:
        shown: dict[str, Any] = {
            "form": self.upload_form(),
            "held": self.held,
            "minutes": HELD_MINUTES,
        }
        if self.held is None:
            return shown
        try:
            report = self.run(self.contents(), preview=True)
        except RuleBroken as refusal:
            return shown | {"problems": problems_of(refusal)}
        return shown | {"report": report, "rows": self.paged(self.rows(report))}

    def do_preview(self) -> Done:
        chosen = self.valid(self.upload_form())["file"]
        uploads = chosen if isinstance(chosen, list) else [chosen]
        name = uploads[0].name if len(uploads) == 1 else f"these {len(uploads)} files"
        data = as_one_file(uploads)
        hold_upload(actor=self.actor, league=self.league, kind=self.kind, name=name, data=data)
        return Done("", self.request.path)

    def do_confirm(self) -> Done:
        report = self.run(self.contents(), **self.valid(self.form(ConfirmForm, "confirm")))
        discard_upload(actor=self.actor, league=self.league, kind=self.kind)
        return self.done(report)

    def do_discard(self) -> Done:
        discard_upload(actor=self.actor, league=self.league, kind=self.kind)
        return Done("Nothing was imported.", self.request.path)


class ImportDesigns(ImportPage[Catalogue, Imported]):
    template = "league/files/designs.html"
    tab = "catalogue"
    kind = HeldUpload.Kind.CATALOGUE

    def load(self, slug: str) -> None:
        super().load(slug)
        self.classic = not self.league.ruleset.has_dials
        if self.classic:
            self.template = "league/files/mechs.html"

    def upload_form(self) -> forms.Form:
        return self.form(MechFilesForm, "preview") if self.classic else super().upload_form()

    def read(self, data: bytes) -> Catalogue:
        return read_for_league(data, classic=self.classic)

    def run(self, contents: Catalogue, **how: Any) -> Imported:
        return import_designs(actor=self.actor, league=self.league, catalogue=contents, **how)

    def rows(self, report: Imported) -> list[Any]:
        return [
            *(("Changed", change.blueprint, change) for change in report.changes),
            *(("New", blueprint, None) for blueprint in report.added),
            *(("Unchanged", blueprint, None) for blueprint in report.unchanged),
        ]

    def context(self) -> dict[str, Any]:
        return super().context() | {
            "columns": COLUMNS,
            "most_chosen": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            "most_files": f"{MOST_FILES:,}",
        }

    def done(self, report: Imported) -> Done:
        news = (
            f"Added {count(len(report.added), 'design')}, changed {len(report.changes):,}, "
            f"and left {len(report.unchanged):,} unchanged."
        )
        if report.refused:
            news += f" Refused {listed([file.name for file in report.refused])}."
        return Done(news, reverse("catalogue", args=[self.league.slug]))


class ImportPilots(ImportPage[PaperLeague, Plan]):
    template = "league/files/pilots.html"
    tab = "more"
    kind = HeldUpload.Kind.PILOTS

    def read(self, data: bytes) -> PaperLeague:
        return read_paper_league(data, self.league)

    def run(self, contents: PaperLeague, **how: Any) -> Plan:
        return import_pilots(actor=self.actor, league=self.league, paper=contents, **how)

    def rows(self, report: Plan) -> list[Any]:
        return report.steps

    def context(self) -> dict[str, Any]:
        return super().context() | {"most_pilots": MOST_PILOTS}

    def done(self, report: Plan) -> Done:
        news = (
            f"Added {count(len(report.added), 'pilot')} and {count(report.new_players, 'player')}"
        )
        if report.skipped:
            news += f", and skipped {count(report.skipped, 'row')}"
        return Done(f"{news}.", reverse("standings", args=[self.league.slug]))


urlpatterns = [
    path("leagues/<slug:slug>/catalogue/import/", ImportDesigns.as_view(), name="import-designs"),
    path("leagues/<slug:slug>/pilots/import/", ImportPilots.as_view(), name="import-pilots"),
]
