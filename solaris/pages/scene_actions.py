"""Each system's forms, in the order of their buttons on the scene page."""

from collections.abc import Mapping, Sequence

from rulebook.roleplay.scene import Rules
from solaris.pages import scene_house_rounds, time_of_war
from solaris.pages.scene_forms import Action

ACTIONS: Mapping[Rules, Sequence[type[Action]]] = {
    Rules.TIME_OF_WAR: time_of_war.ACTIONS,
    Rules.HOUSE_RULES: scene_house_rounds.ACTIONS,
}
