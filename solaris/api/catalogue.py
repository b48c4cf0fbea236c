"""The catalogue. A design is sent as the cells of a catalogue file's row."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers as s

from league.catalogue.changes import Imported
from league.catalogue.editing import import_designs, save_design
from league.catalogue.notation import COLUMNS, edit_design, read_design
from league.catalogue.opening import read_for_league
from league.catalogue.outline import full_clicks
from league.catalogue.reading import Catalogue
from league.models import Design, League
from solaris.api.base import Body, Reply, Route, acts, shows
from solaris.api.uploading import ImportRoute, Upload


class Cells(Body):
    on_sale = s.BooleanField(required=False)

    def get_fields(self) -> dict[str, Any]:
        cells = {column: s.CharField(required=False, allow_blank=True) for column in COLUMNS}
        return super().get_fields() | cells


class BlueprintReply(Reply):
    code = s.CharField()
    name = s.CharField()
    variant = s.CharField()
    points = s.IntegerField()
    weight_class = s.CharField(source="weight")


class DesignReply(BlueprintReply):
    id = s.IntegerField()
    clicks = s.SerializerMethodField()
    is_house = s.BooleanField()
    on_sale = s.BooleanField()
    figures = s.DictField()

    def get_clicks(self, design: Design) -> int | None:
        return full_clicks(design.blueprint)


class DifferenceReply(Reply):
    column = s.CharField()
    before = s.CharField()
    after = s.CharField()


class ChangeReply(Reply):
    code = s.CharField(source="blueprint.code")
    differences = DifferenceReply(many=True)


class RefusedFileReply(Reply):
    file = s.CharField(source="name")
    causes = s.ListField(child=s.CharField())


class ImportReply(Reply):
    added = BlueprintReply(many=True)
    changed = BlueprintReply(many=True)
    unchanged = BlueprintReply(many=True)
    changes = ChangeReply(many=True)
    refused = RefusedFileReply(many=True)
    notes = s.ListField(child=s.CharField())
    fingerprint = s.CharField()


class Designs(Route):
    @shows(DesignReply, paged=True)
    def get(self, slug: str) -> QuerySet[Design]:
        return self.fetch(League, slug=slug).designs.all()

    @acts(Cells, DesignReply, 201)
    def post(self, slug: str, on_sale: bool = True, **cells: str) -> Design:
        league = self.fetch(League, slug=slug)
        blueprint = read_design(cells)
        return save_design(actor=self.actor, league=league, blueprint=blueprint, on_sale=on_sale)


class OneDesign(Route):
    @shows(DesignReply)
    def get(self, pk: int) -> Design:
        return self.fetch(Design, pk=pk)

    @acts(Cells, DesignReply)
    def patch(self, pk: int, on_sale: bool | None = None, **cells: str) -> Design:
        design = self.fetch_locked(Design, pk=pk)
        return save_design(
            actor=self.actor,
            league=design.league,
            design=design,
            blueprint=edit_design(design.blueprint, cells),
            on_sale=design.on_sale if on_sale is None else on_sale,
        )


class DesignImport(ImportRoute[Catalogue]):
    purpose = "change the catalogue"

    @property
    def takes_several(self) -> bool:
        return not self.league.ruleset.has_dials

    def read(self, data: bytes) -> Catalogue:
        return read_for_league(data, classic=not self.league.ruleset.has_dials)

    @acts(Upload, ImportReply)
    def post(self, slug: str, file: Any, **how: Any) -> Imported:
        return import_designs(actor=self.actor, league=self.league, catalogue=self.contents, **how)


urlpatterns = [
    path("leagues/<slug:slug>/designs/", Designs.as_view()),
    path("leagues/<slug:slug>/designs/import/", DesignImport.as_view()),
    path("designs/<int:pk>/", OneDesign.as_view()),
]
