"""The hook, the town, rumours, and what is suggested."""

import re

import pytest

from solo.notebook.notebook import Notebook
from solo.paths import Home
from solo.referee.dungeon.founding import found_site
from solo.referee.dungeon.goals import reach_goal
from solo.referee.dungeon.sites import known_sites
from solo.referee.dungeon.themes import THEMES
from solo.referee.town.errands import Errand, hooks_for, offer_errand
from solo.referee.world.settlements import Town
from solo.story.cast import Person

QUIET = [6] * 20


def story(t):
    return [t(f"/{kind}").data[kind] for kind in ("threads", "people", "places")]


def test_a_campaign_opens_on_a_hook_that_leads_somewhere(start):
    t = start()
    opening = t.notebook.log.head.blocks
    [site], [errand] = known_sites(t.game), t.game.all(Errand)
    threads, people, _ = story(t)
    assert threads == [{"name": site.goal, "status": "open"}]
    assert [person["name"] for person in people] == [patron_of(t, errand)]
    assert f"{errand.reward} coins" in opening[-3].text
    assert opening[-1].role == "prompt"
    assert "/delve" in [suggestion.line for suggestion in t.notebook.suggestions()]
    t("/delve")
    assert t.game.where.name == site.name


@pytest.mark.parametrize("theme", THEMES)
def test_every_story_has_a_hook_of_its_own_told_in_short_paragraphs(t, theme):
    with t.arrange() as game:
        for _ in range(12):
            site = found_site(game, theme)
            assert len(hooks_for(game, site)[0]) == 1, site.hook
            offer_errand(game, site)
            asks, _, offers, _ = told = [block.text for block in game.blocks[-4:]]
            assert site.name in asks and "coins" in offers and site.name not in offers
            assert all(len(text.split()) <= 50 and not re.search(r"^[a-z]|[{}]|\.\.", text) for text in told)


def test_an_empty_campaign_leaves_the_story_to_the_player(t):
    assert story(t) == [[], [], []]
    assert known_sites(t.game) == []
    assert t.suggested()[0] == "/pc new"
    assert t("/rumor").outcome == "site"
    [site], [errand] = known_sites(t.game), t.game.all(Errand)
    assert (site.days, errand.site) == (0, site.id)


def test_an_empty_campaign_can_delve_at_once(t):
    t("/delve")
    assert t.game.where.realm == "dungeon"


def test_a_blank_page_has_no_party_no_story_and_no_suggestions(tmp_path):
    notebook = Notebook.create(Home(tmp_path), "Blank", blank=True)
    assert [block.role for block in notebook.log.head.blocks] == ["note"]
    assert notebook.suggestions() == []
    assert notebook.run("? Is it raining --dice 70").outcome == "yes"
    notebook.run("/rule referee on")
    assert notebook.suggestions()[0].line == "/pc new"
    notebook.close()


@pytest.mark.parametrize(("referee", "questions"), [("on", 1), ("off", 0)])
def test_a_homecoming_brings_one_question_unless_the_referee_is_off(t, referee, questions):
    t(f"/rule referee {referee}")
    t("/delve")
    assert [getattr(block, "role", "") for block in t("/town", QUIET).blocks].count("prompt") == questions
    assert t.game.where.realm == "town"
    assert bool(t.suggested()) == bool(questions)


def test_no_question_is_asked_twice_running(t):
    asked = []
    for _ in range(5):
        t("/delve The Cellar --printed")
        question = t("/town", QUIET).blocks[-1].text
        asked.append(question.replace("Bel", "Ash"))
    assert len(set(asked)) == 5


def test_the_first_look_round_meets_the_shopkeepers_and_the_second_changes_nothing(t):
    first, second = t("/town"), t("/town")
    assert first.cell and not second.cell and first.text == second.text
    assert {person["name"] for person in story(t)[1]} == set(first.data["keepers"].values())
    assert len(story(t)[1]) == 6


def test_the_town_can_be_renamed(t):
    old = t("/town").data["town"]
    t("/town rename Marrow Ford")
    assert t.game.where.name == t.game.the(Town).name == "Marrow Ford"
    assert f" in {old}" not in t("/people").text
    assert old not in [place["name"] for place in story(t)[2]]


def test_a_rumour_takes_an_hour_and_becomes_a_thread_to_a_real_site(t):
    t("/rumor")
    name = t("/rumor").data["site"]
    assert str(t.game.calendar) == "Day 1, 10:00"
    assert name in story(t)[0][1]["name"]
    t("/take 30 rations")
    t("/rule weather off")
    t(f"/delve {name}", QUIET)
    assert t.game.where.name == name


@pytest.mark.parametrize(("face", "outcome"), [(3, "clue"), (4, "site")])
def test_with_two_leads_a_third_comes_on_four(t, face, outcome):
    t("/rumor")
    t("/rumor")
    assert t("/rumor", [face]).outcome == outcome


def test_rumours_never_run_out_and_leads_stop_at_five(t):
    outcomes = [t("/rumor", [6]).outcome for _ in range(40)]
    assert outcomes.count("site") == 5
    assert outcomes[-1] == "gossip"


def test_the_reward_is_paid_once_back_in_town(t):
    t("/rumor")
    [errand] = t.game.all(Errand)
    t("/delve")
    with t.arrange() as game:
        reach_goal(game, known_sites(game)[0])
    assert t.coins() == 1000
    for _ in range(2):
        t("/town", QUIET)
        assert (t.coins(), t.sheet()["xp"]) == (1000 + errand.reward, 0)
        t(f"/delve {known_sites(t.game)[0].name}", QUIET)


PLIGHTS = {
    "broke": ["/set Ash coins 0"],
    "wounded": ["/set Ash coins 0", "/hurt Ash 9 --dice 20", "/hurt Bel 9 --dice 20"],
    "dead": ["/hurt Ash 9 --dice 1", "/hurt Bel 9 --dice 1"],
}


@pytest.mark.parametrize("plight", PLIGHTS)
@pytest.mark.parametrize("going", ["/look", "/travel 5 days", "/delve"])
def test_the_first_suggestion_always_leads_back_to_a_delve(t, going, plight):
    """The five days' march, with no food, leaves them starving as well."""
    t(going, QUIET)
    for line in PLIGHTS[plight]:
        t(line)
    been_home = False
    for _ in range(25):
        been_home |= t.game.where.realm == "town"
        if been_home and t.game.where.realm == "dungeon":
            break
        lines = t.suggested()
        assert lines and not any(map(t.game.would_refuse, lines))
        t("/leave" if "/leave" in lines else lines[0], QUIET)
    assert been_home and t.game.where.realm == "dungeon" and t.game.able


def patron_of(t, errand):
    return t.game.get(Person, errand.patron).name


def test_a_dead_innkeeper_is_replaced(t):
    host = t("/town").data["keepers"]["inn"]
    t(f"[N:{host}|+dead]")
    town = t("/town").data
    assert town["keepers"]["inn"] != host and host not in town["people"]


def test_a_new_home_leaves_the_old_town_as_it_was(start):
    t = start()
    old = t("/town").data
    t("/travel Farholm --miles 5", [6] * 9)
    t("/town here")
    first, *_, last = t.game.all(Town)
    assert (first.name, last.name) == (old["town"], "Farholm")
    assert t("/town").data["keepers"]["inn"] not in old["people"]
    assert len(t.game.all(Town)[0].keepers) == len(old["keepers"])
