"""Rounds, attacks, dodges, armour, guarding and gambits.

A round's dice are the typed attack and its damage, then everyone's initiative, then the rest in order.
"""

import pytest

from solo.referee.fights import foes


def d20s(reply):
    return [roll for roll in reply.rolls if "d20" in roll.dice]


@pytest.mark.parametrize(("line", "least"), [("/attack", 9), ("/heavy", 7), ("/shoot", 12)])
def test_each_attack_checks_its_derived_stat(plain, dummies, line, least):
    t = plain("sword", "sling", might=15, finesse=12, gumption=14, wits=9)
    dummies()
    assert [t(f"{line} --dice {face}").outcome for face in (least - 1, least)] == ["miss", "hit"]


@pytest.mark.parametrize("line", ["/attack", "/shoot"])
def test_light_and_ranged_attacks_deal_d6_and_a_fighter_makes_two(plain, dummies, lost, line):
    t = plain("sword", "sling")
    dummies()
    reply = t(f"{line} --dice 20,6,20,5")
    assert (lost(), len(reply.rolls)) == (11, 4)


def test_a_mage_attacks_once(make, dummies):
    t = make("ember", "club")
    dummies()
    assert len(d20s(t("/attack"))) == 1


def test_a_heavy_attack_is_2d6_next_round_and_the_only_attack(plain, dummies, lost):
    t = plain("sword")
    dummies()
    assert [roll.dice for roll in t("/heavy --dice 20,6,5").rolls][1:] == ["2d6"]
    assert lost() == 0
    t("/attack --dice 1,1")
    assert lost() == 11


def test_a_heavy_blow_needs_both_still_standing(plain, dummies, lost):
    t = plain("sword")
    plain("sword", name="Bo")
    t("/orders --style hold")
    dummies()
    t("/heavy --dice 20,6,5")
    for damage in (30, 1, 1):
        t(f"/hurt Ash {damage}")
    assert "never falls" in t("/round").text
    assert lost() == 0


@pytest.mark.parametrize(("wits", "faces", "hp"), [(11, "20,6,10", 30), (10, "20,6,10,1,4", 26)])
def test_a_wits_check_goes_before_the_enemy(plain, dummies, wits, faces, hp):
    t = plain("sword", wits=wits)
    dummies("--attacks 1", hp=1)
    t(f"/attack --dice {faces}")
    assert t.sheet()["hp"] == hp


@pytest.mark.parametrize(("hd", "penalty"), [(1, 0), (2, 1), (4, 3), (6, 5), (9, 5)])
def test_powerful_foes_penalise_attacks_and_dodges(plain, dummies, hd, penalty):
    t = plain("sword", finesse=14, gumption=12, might=13)
    dummies("--attacks 1", hd=hd)
    attack, _, dodge, _ = d20s(t("/attack --dice 1,1,20,1"))
    assert (attack.total, dodge.total) == (1 + 13 - penalty, 20 + 12 - penalty)


def test_a_monster_has_a_d6_for_each_hit_die(plain):
    t = plain()
    t("/fight 1 ogre", hidden=[1, 2, 3, 4])
    assert foes.standing(t.game)[0].hp == 10


def test_a_dodge_avoids_the_blow_and_armour_is_no_help(plain, dummies):
    t = plain("plate", "shield")
    t("/orders --style hold")
    dummies("--attacks 1 --type piercing --damage 4")
    t("/round --dice 11")
    assert t.sheet()["hp"] == 30
    t("/round --dice 10")
    assert t.sheet()["hp"] == 26


def test_breath_is_saved_against(plain, dummies):
    t = plain(finesse=14)
    t("/orders --style hold")
    dummies("--special breath")
    assert [roll.total - roll.faces[0] for roll in d20s(t("/round"))] == [7]


@pytest.mark.parametrize(
    ("armour", "slashing", "big", "bludgeoning", "piercing"),
    [("rope", 6, 9, 6, 6), ("padded armour", 6, 6, 6, 6), ("mail", 3, 3, 6, 6), ("plate", 1, 1, 3, 6)],
)
def test_armour_goes_by_the_kind_of_damage(plain, dummies, t, armour, slashing, big, bludgeoning, piercing):
    plain(armour)
    t("/orders --style hold")
    dummies("--attacks 1 --damage 6")
    blows = [("slashing", False), ("slashing", True), ("bludgeoning", False), ("piercing", False)]
    for (kind, big_blade), taken in zip(blows, (slashing, big, bludgeoning, piercing), strict=True):
        with t.arrange() as game:
            monster, game.lead.hp = foes.standing(game)[0].monster, 30
            monster.damage_type, monster.big_blade = kind, big_blade
        t("/round --dice 1")
        assert t.sheet()["hp"] == 30 - taken


def test_a_surprised_wearer_counts_as_lightly_armoured(plain, dummies):
    t = plain("plate")
    dummies("--attacks 1 --damage 6 --surprise party")
    t("/round --dice 1")
    assert t.sheet()["hp"] == 24


def test_a_prone_wearer_counts_as_lightly_armoured(plain, dummies):
    t = plain("plate", "sword")
    dummies("--attacks 1 --damage 6")
    t("/gambit trip --stake fall --dice 1,20,1,1,1,1")
    assert t.sheet()["hp"] == 24


@pytest.mark.parametrize(("dodge", "dealt"), [(20, 4 * 3 + 2), (1, 4 + 2)])
def test_a_guard_triples_one_hit_if_the_foe_misses(plain, dummies, lost, dodge, dealt):
    t = plain("sword", "shield")
    dummies("--attacks 1 --damage 1")
    t(f"/guard --dice {dodge}")
    assert lost() == 0
    t("/attack --dice 20,4,20,20,2")
    assert lost() == dealt


def test_the_opening_lasts_one_round(plain, dummies, lost):
    t = plain("sword", "shield")
    dummies("--attacks 1 --damage 1")
    t("/guard --dice 20")
    t("/attack --dice 1,20,1")
    t("/attack --dice 20,4,20,1")
    assert lost() == 4


def test_guarding_needs_a_shield(plain, dummies):
    t = plain("sword")
    dummies()
    assert "shield" in t.refused("/guard")


def test_a_trip_deals_its_damage_and_gives_advantage(plain, dummies, lost):
    t = plain("sword")
    dummies()
    assert t("/gambit trip --dice 20,3,1,1").rolls[2].dice.startswith("2d20kh")
    assert lost() == 3


def test_blinding_eases_dodges_and_shoving_costs_an_attack(plain, dummies):
    t = plain("sword")
    dummies("--attacks 1")
    assert t("/gambit blind --dice 20,3,20,1").rolls[4].dice.startswith("2d20kh")
    assert len(t("/gambit shove --dice 20,3,20,1").rolls) == 4


def test_a_disarmed_foe_deals_d3(plain, dummies):
    t = plain("sword")
    dummies("--attacks 1")
    assert t("/gambit disarm --dice 20,3,20,1,1").rolls[5].dice.endswith("d3")


def test_each_stake_is_paid_on_a_miss(plain, dummies):
    t = plain("sword")
    dummies("--attacks 1 --damage 2")
    assert t("/gambit trip --stake stumble --dice 1,20,1").rolls[3].dice.startswith("2d20kl")
    t("/undo")
    t("/gambit trip --stake hit --dice 1,20,1,20")
    assert t.sheet()["hp"] == 28
    assert "skittering" in t("/gambit trip --stake drop --dice 1").text
    t("/undo")
    t("/gambit trip --stake break --dice 1")
    assert t.game.lead.pack == []


def test_a_gambit_can_be_in_the_players_words(plain, dummies):
    t = plain("sword")
    dummies()
    assert "I lose my hat" in t("/gambit steal its boots --stake I lose my hat --dice 1").text
    assert "steal its boots" in t("/gambit steal its boots --dice 20").text


@pytest.mark.parametrize(
    ("cls", "hd", "fair", "unfair"),
    [
        ("brave", 5, "fall", "stumble"),
        ("sly", 5, "hit", "fall"),
        ("ember", 5, "break", "hit"),
        ("ember", 1, "fall", "stumble"),
    ],
)
def test_a_stake_must_suit_the_foe_and_the_wielder(make, dummies, cls, hd, fair, unfair):
    t = make(cls, "sword")
    dummies(hd=hd)
    assert fair in t.refused(f"/gambit trip --stake {unfair}")
    t(f"/gambit trip --stake {fair}")


def test_several_declare_before_the_round_is_played(plain, dummies, lost):
    t = plain("sword")
    plain("sword", name="Bo")
    dummies()
    t("/heavy --as Ash --wait")
    t("/heavy --as Bo --wait")
    assert [roll.dice for roll in t("/round --dice 20,1,1,20,2,2").rolls][1::2] == ["2d6", "2d6"]


def test_a_magic_bonus_to_ac_helps_dodges(plain):
    assert plain("ring of protection")("/check dodge --dice 10").outcome == "success"


@pytest.mark.parametrize(("moxie", "bonus"), [(6, -1), (7, 0), (13, 1), (16, 2)])
def test_moxie_sways_a_parley(plain, moxie, bonus):
    t = plain(moxie=moxie)
    t("/fight 1 wolf")
    assert t("/parley --dice 3,4").rolls[0].total == 7 + bonus
