"""Identities, facts and standing."""

from solo.referee.model.location import AtPlace, InRoom, InTown, OnTheRoad, OutsideSite, location_of
from solo.referee.world.facts import Fact, add_fact, facts_known_in, heard, learn, learned_about
from solo.referee.world.people import circles_of, meet_fate, new_person, people_here
from solo.referee.world.settlements import Change, Town
from solo.referee.world.standing import remember, standing_with
from solo.story.cast import Person


def cast(t):
    return [person["name"] for person in t("/people").data["people"]]


def test_the_keys_that_format_1_stored_are_locations():
    assert [
        location_of(key) for key in ("town", "road:4", "place:a: b", "site:2:outside", "site:2:3:-1,0")
    ] == [
        InTown(),
        OnTheRoad(4),
        AtPlace("a: b"),
        OutsideSite("site:2"),
        InRoom("site:2", 3, "-1,0"),
    ]


def test_an_id_is_not_used_again_after_a_drop(start):
    t = start(empty=True)
    t("/people add Jonah | wary")
    jonah = t.game.named(Person, "Jonah").id
    t("/people drop Jonah")
    t("/people add Maud")
    assert cast(t) == ["Maud"] and t.game.named(Person, "Maud").id != jonah


def test_learning_a_fact_names_its_people_and_disproves_its_lie(start):
    t = start(empty=True)
    with t.arrange() as game:
        miller = new_person(game, "miller", name="Odo Tull", home="town")
        add_fact(game, Fact(key="truth", text="Odo took it.", about=[miller.id], known_by=[miller.id]))
        learn(game, add_fact(game, Fact(key="lie", text="Rats took it.", denies="truth", known_by=["town"])))
        add_fact(game, Fact(key="later", text="It is found.", known_by=["town"], day=9))
    assert cast(t) == []
    with t.arrange() as game:
        miller = game.get(Person, miller.id)
        known = {fact.key: fact for fact in facts_known_in(game, circles_of(miller))}
        assert {"truth", "lie"} <= set(known) and "later" not in known
        assert "truth" not in [fact.key for fact in facts_known_in(game, {"town"})]
        assert learn(game, known["truth"], miller) and not learn(game, known["truth"], miller)
    assert cast(t) == ["Odo Tull"] and heard(t.game, "lie").disproved
    assert [learned.text for learned in learned_about(t.game, miller.id)] == ["Odo took it."]


def test_the_dead_and_the_absent_are_not_here(start):
    with start(empty=True).arrange() as game:
        home, _, dead = (new_person(game, home="town", at=at) for at in ("", "site:1:outside", ""))
        meet_fate(game, dead, "dead")
        assert people_here(game) == [home]


def test_standing_is_bounded_and_the_slightest_memory_goes_first(start):
    with start(empty=True).arrange() as game:
        remember(game, "town", "rescue", "the flood", 3)
        for n in range(8):
            remember(game, "town", "gift", f"gift {n}", 1)
        standing = standing_with(game, "town")
        assert standing.value == 3
        assert [memory.what for memory in standing.memories[:2]] == ["the flood", "gift 1"]


def test_a_town_forgets_only_the_changes_that_no_longer_show():
    town = Town("Ford")
    town.undergo("first", Change("The mill turns.", cheap=["food"], lasting=True))
    for n in range(50):
        town.undergo(f"help {n}", Change(f"Help {n}.", cheap=["rope"], lasting=True))
        town.undergo(f"scar {n}", Change(f"Scar {n}.", dear=["mail"]))
    del town.changes["scar 49"]  # as when it is mended
    assert town.description.strip() == "Help 47. Help 48. Help 49. Scar 46. Scar 47. Scar 48."
    assert {word for change in town.lasting for word in change.cheap} == {"food", "rope"}
    assert len(town.changes) < 10
