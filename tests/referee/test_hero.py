"""One hero: making them, and the lone-hero rules."""

import pytest

from solo.referee.effects.apply import apply_powers
from solo.referee.gear import light, load
from solo.referee.model.powers import Power
from solo.referee.party.danger import strength
from solo.referee.party.hero import scaled
from solo.referee.party.identity import goal_of
from solo.referee.party.tasks import task_trial
from solo.rulesets.catalogue import GAMES


@pytest.fixture
def hero(start):
    t = start(empty=True)
    t("/pc hero Maren Holt --class fighter --pronouns She/Her")
    t("/set Maren max_hp 6")
    return t


@pytest.mark.parametrize("rules", GAMES)
def test_a_hero_is_made_from_the_players_own_words(start, rules):
    t = start(rules, empty=True)
    told = t(
        "/pc hero Maren Holt --class mage --pronouns xe/xem/xyr --look Tall, in {black} "
        "--background A miller's widow --goal find who burned the mill"
    ).text
    assert "Tall, in {black}. A miller's widow. Maren means to find who burned the mill." in told
    assert goal_of(t.game, t.game.hero).name == "Find who burned the mill"
    assert t("/thread").data["threads"] == [{"name": "Find who burned the mill", "status": "open"}]
    assert t("/hurt Maren 1").text.startswith("Maren takes 1")
    t("/undo")
    t("/undo")
    assert (t.game.party, t("/rule hero").data["rules"]) == ([], {"hero": "off"})


def test_pronouns_can_be_changed(hero):
    hero("/set Maren pronouns he/him")
    assert hero.sheet()["pronouns"] == "he"
    assert "xe/xem/xyr" in hero.refused("/set Maren pronouns 12")


def test_a_short_name_is_told_and_can_be_typed(hero):
    hero("/set Maren short_name Mouse")
    assert hero("/hurt mouse 1").text.startswith("Mouse takes 1")
    assert hero.sheet("Mouse")["name"] == "Maren Holt"


def test_the_telling_passes_to_the_survivor(hero):
    hero("/rule narration first")
    hero("/pc new Brand")
    assert "What Maren carried passes to me" in hero("/hurt Maren 9 --dice 1,4").text
    assert hero.game.hero.name == "Brand"


def test_everyone_has_pronouns(start):
    assert all(member.pronouns for rules in GAMES for member in start(rules).game.party)


def test_damage_is_scaled():
    assert [scaled(n) for n in (0, 1, 2, 5, 6, 9, 10, 20)] == [0, 0, 1, 1, 2, 2, 4, 8]


@pytest.mark.parametrize(("rule", "left"), [("on", 5), ("off", 1)])
def test_a_trap_or_a_spell_is_scaled_too(hero, rule, left):
    hero(f"/rule hero {rule}")
    with hero.arrange() as game:
        apply_powers(game, None, "a dart", [Power("damage", amount="5")], game.party)
    assert hero.sheet()["hp"] == left


def test_the_fray_die_hits_when_the_blow_misses(hero):
    hero("/set Maren max_hp 90")
    hero("/set Maren hp 90")
    hero("/fight thug --hd 1 --hp 50 --morale 12 --engaged")
    reply = hero("/attack --dice 1")
    assert reply.outcome == "miss"
    assert 44 <= hero.game.present.others[0].hp <= 49


def lay_under(t, word):
    with t.arrange() as game:
        apply_powers(game, None, "a rune", [Power(word, lasts="3 turns")], game.party)


def test_a_hero_pays_to_throw_off_sleep_and_pays_more_each_time(hero):
    lay_under(hero, "sleep")
    hero("/save --dice 10,4")
    assert (hero.sheet()["hp"], hero.sheet()["effects"]) == (5, [])
    lay_under(hero, "hold")
    hero("/save --dice 10,6")
    assert (hero.sheet()["hp"], hero.sheet()["effects"]) == (3, [])
    assert "d8" in hero("/sheet").text
    hero("/rest")
    assert "d4" in hero("/sheet").text


def test_one_who_cannot_pay_succumbs(hero):
    hero("/set Maren hp 1")
    lay_under(hero, "hold")
    hero("/save --dice 10,2")
    assert (hero.sheet()["hp"], hero.sheet()["effects"]) == (1, ["held"])


@pytest.mark.parametrize(("die", "status"), [(3, "wounded"), (4, "dead")])
def test_a_failed_save_against_death_has_one_more_chance(hero, die, status):
    hero(f"/hurt Maren 6 --dice 1,{die}")
    assert hero.sheet()["status"] == status


def test_a_wounded_hero_shops_and_a_potion_gets_them_up(hero):
    hero("/set Maren coins 50")
    hero("/take potion of healing")
    hero("/hurt Maren 6 --dice 20")
    hero("/buy rope")
    hero("/use potion of healing")
    assert hero.sheet()["status"] == "ok"


def test_a_hero_does_the_work_of_three(hero):
    def figures():
        game = hero.game
        return strength(game), load.limit(game, game.lead), task_trial(game, game.lead, "force").chance

    might, limit, chance = figures()
    hero("/rule hero off")
    best_of_two = 1 - (1 - figures()[2]) ** 2
    assert (might, limit, chance) == pytest.approx((3 * figures()[0], figures()[1] + 5, best_of_two))


def test_an_unarmoured_hero_is_harder_to_hit_in_minimal(start):
    t = start("minimal", empty=True)
    t("/pc hero Ash --class elf mage")
    heroic = t.sheet()["ac"]
    t("/rule hero off")
    assert (t.sheet()["calling"], t.sheet()["ac"]) == ("Elf mage", heroic - 3)


def test_a_heros_flame_may_recover(hero):
    hero("/take torch")
    hero("/light torch")
    with hero.arrange() as game:
        flame = game.the(light.Flames).lit[0]
        game.dice = type(game.dice)(game.random, hidden=[4])
        light.burn_out(game)
        assert game.the(light.Flames).lit[0] is flame


def test_the_hero_stays_the_hero_among_companions(hero):
    hero("/rule narration first")
    assert "joins me" in hero("/pc new Brand").text
    hero("/lead Brand")
    game = hero.game
    assert game.hero.name == "Maren Holt"
    told = game.fill("{who} [are] here. It sees {who:object}, and {party} [run].", who=game.party)
    assert told == "Brand and I are here. It sees Brand and me, and we run."


def test_a_party_that_has_dwindled_is_one_person(start):
    t = start()
    *others, last = t.game.party
    for other in others:
        t(f"/pc retire {other.name}")
    assert t.game.fill("{party} <<[count] heads|[wait]>>.") == f"{last.name} waits."
