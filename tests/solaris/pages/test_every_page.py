"""Follow every link of a busy league, as each kind of visitor."""

import html
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve

from league.models import Method
from league.one_shots import announce_one_shot, lock_build
from league.postmatch.skills import order_skill
from matches.entries import enter_build
from rulebook.campaign.abilities import Ability
from rulebook.skills import SkillTable
from solaris.pages.urls import urlpatterns
from tests.solaris.pages.visitor import Visitor

MARKUP = "<i>Moth</i>"
NOT_LINKED = {"home", "login", "logout", "register", "setup", "password-reset"}


@pytest.fixture
def busy(store):
    vixen = store.pilot("Vixen", user=store.alice, stable="Iron Lantern", ability=Ability.TRAINING)
    moth = store.pilot(MARKUP, stable=MARKUP)
    gull, kelp, wren = store.pilots("Gull", "Kelp", "Wren")
    store.pilot("Rookie", paid=None, ability=None)
    store.play([vixen, moth, gull])
    order_skill(actor=store.alice, pilot=vixen, table=SkillTable.BASIC)
    store.record(moth, gull)
    store.work(store.start([kelp, wren], "ishiyama", "grudge", "auto"))
    bare = store.pilot("Bare", design=store.design(90))
    store.out(store.start([moth, gull, bare]), gull, damage=5, by=moth)
    store.announce()
    event = announce_one_shot(actor=store.judge, league=store.league, name=MARKUP, fee=300)
    build = lock_build(
        actor=store.judge,
        event=event,
        name="Anvil Realname",
        callsign="Anvil",
        design=store.design(200),
        rolls={SkillTable.LEGENDARY: 1},
        paid=Method.CARD,
    )
    enter_build(actor=store.judge, match=store.announce(card=event), build=build)
    return store


def crawl(visitor):
    """Each page's text by its address. Only a few designs and deals of the many are opened."""
    pages, todo = {}, ["/leagues/"]
    while todo:
        address = todo.pop()
        kin = [seen for seen in pages if re.sub(r"\d+", "", seen) == re.sub(r"\d+", "", address)]
        if address in pages or ("design" in address and len(kin) >= 3):
            continue
        response = visitor.get(address)
        assert response.status_code == 200, address
        pages[address] = response.text
        for href in re.findall(r'<a [^>]*href="([^"#]+)"', response.text):
            todo.append(urljoin(address, html.unescape(href)))
    return pages


def test_an_organizer_can_reach_every_page_and_text_stays_text(busy, organizer):
    pages = crawl(organizer)
    reached = {resolve(urlsplit(address).path).url_name for address in pages}
    assert reached == {page.name for page in urlpatterns} - NOT_LINKED
    assert [a for a, text in pages.items() if MARKUP in text and "/record/" not in a] == []


def test_no_field_hides_a_part_of_its_form_from_scripts(busy, organizer):
    # A field named `matches` replaces form.matches(), and the form then loses its retry.
    reserved = {"action", "closest", "dataset", "elements", "id", "matches", "method", "target"}
    fields = {
        name for text in crawl(organizer).values() for name in re.findall(r' name="(\w+)"', text)
    }
    assert "callsign" in fields
    assert not fields & reserved


def test_a_player_is_linked_to_nothing_forbidden_and_sees_only_their_own_name(busy, alice):
    names = {name for text in crawl(alice).values() for name in re.findall(r"(\S+) Realname", text)}
    assert names
    assert all(name.endswith("Alice") for name in names)


@pytest.mark.parametrize("who", ["stranger", None])
def test_outsiders_see_only_callsigns_and_standings(busy, organizer, who):
    outsider = Visitor(who and getattr(busy, who))
    open_to_them = set()
    for address in crawl(organizer):
        response = outsider.get(address)
        assert response.status_code in (200, 302, 403, 404)
        if response.status_code == 200:
            open_to_them.add(resolve(urlsplit(address).path).url_name)
            assert not re.search(r"(?<!Stranger) Realname|\$\d", response.text)
    assert open_to_them - {"account"} == {"leagues", "league", "standings"}
