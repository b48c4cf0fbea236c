"""Signing in a new pilot."""

from typing import Any

from django import forms
from django.urls import path

from league.models import Pilot, Player
from league.names import LONGEST_STABLE
from league.sign_in import sign_in
from rulebook.campaign.abilities import ability_for
from rulebook.weight import MOST_POINTS
from solaris.pages.base import Done, LeaguePage
from solaris.pages.forms import NewcomerForm, Paid, Pick, PickDesign


def ability_die_field() -> Pick:
    return Pick(
        range(1, 7),
        label="Stable ability die",
        nothing="The site rolls",
        word=lambda die: f"{die} · {ability_for(die).label}",
        widget=forms.Select,
    )


def stable_field(**kwargs: Any) -> forms.CharField:
    widget = forms.TextInput({"list": "stables", "autocomplete": "off"})
    return forms.CharField(label="Stable", max_length=LONGEST_STABLE, widget=widget, **kwargs)


def welcome(pilot: Pilot) -> str:
    if not pilot.paid_up or pilot.ability is None:
        return f"{pilot} is created, and can fight once staff record the sign-in fee."
    return f"{pilot} is in. Stable ability: {pilot.ability.label} ({pilot.ability.effect})."


class SignInForm(NewcomerForm):
    stable = stable_field(required=False, help_text="A new name founds a stable.")

    def __init__(self, member: Player, **kwargs: Any) -> None:
        super().__init__(member, **kwargs)
        rules = member.league.rules
        budget = min(rules.starting_stones, MOST_POINTS)
        self.fields["design"] = PickDesign(
            member.league.designs.filter(on_sale=True, points__lte=budget),
            label="First mech",
            help_text=f"Bought with {rules.starting_stones} stones; the rest is kept.",
        )
        if member.is_staff:
            if rules.sign_in_fee:
                self.fields["paid"] = Paid(
                    "Sign-in fee", rules.sign_in_fee, nothing="Not yet", initial="cash"
                )
            self.fields["ability_die"] = ability_die_field()


class SignIn(LeaguePage):
    template = "league/sign_in.html"
    tab = "tonight"

    def sign_in_form(self) -> SignInForm:
        return self.form(SignInForm, "sign_in", member=self.member)

    def context(self) -> dict[str, Any]:
        return {"form": self.sign_in_form(), "stables": self.league.stables.all()}

    def do_sign_in(self) -> Done:
        pilot = sign_in(actor=self.actor, league=self.league, **self.valid(self.sign_in_form()))
        return Done(welcome(pilot), pilot.get_absolute_url())


urlpatterns = [
    path("leagues/<slug:slug>/sign-in/", SignIn.as_view(), name="sign-in"),
]
