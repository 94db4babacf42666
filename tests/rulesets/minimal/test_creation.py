"""The seven steps, in one line and one at a time."""

import pytest

SIXTY_ONE = [3, 3, 4] * 5 + [3, 4, 4]
SIXTY = [3, 3, 4] * 6


def dice(*faces):
    return "--dice " + ",".join(
        str(f) for part in faces for f in (part if isinstance(part, list) else [part])
    )


def stats(t, name=""):
    return list(t.sheet(name)["stats"].values())


def test_scores_fall_in_order_or_are_assigned_to_suit(t):
    faces = [1, 2, 3, 6, 6, 5, 3, 3, 3, 4, 4, 4, 5, 5, 4, 2, 4, 4]  # 6, 17, 9, 12, 14, 10
    t(f"/pc new Ash --class fighter --ancestry elf --method order {dice(faces, 2)}")
    assert stats(t) == [6, 17, 9, 13, 14, 10]
    t(f"/pc new Bo --class fighter --ancestry elf {dice(faces, 2)}")
    assert stats(t, "Bo") == [17, 6, 9, 13, 14, 10]
    t(f"/pc new Cy --ancestry elf --method order {dice(faces, 2)}")
    assert t.sheet("Cy")["class"] == "mage"


@pytest.mark.parametrize(
    ("method", "scores"), [("array", [14, 12, 11, 10, 9, 7]), ("even", [13, 12, 11, 10, 9, 8])]
)
def test_the_two_arrays(t, method, scores):
    t(f"/pc new Ash --class mage --ancestry elf --method {method} --dice 1")
    assert t.sheet()["stats"]["intelligence"] == scores[0] + 1
    assert sorted(stats(t), reverse=True)[1:] == scores[1:]


def test_sixty_or_less_is_rolled_again_before_ancestry(t):
    t(f"/pc new Ash --ancestry human --method order {dice(SIXTY, SIXTY_ONE, 1, 1, 1)}")
    assert stats(t) == [11, 11, 11, 10, 10, 11]
    t(f"/pc new Bo --ancestry dwarf --method order --no-reroll {dice(SIXTY, 1)}")
    assert stats(t, "Bo") == [11, 10, 10, 10, 10, 10]


@pytest.mark.parametrize(
    ("ancestry", "face", "raised"),
    [
        ("dwarf", 1, "strength"),
        ("dwarf", 2, "constitution"),
        ("elf", 1, "intelligence"),
        ("elf", 2, "dexterity"),
        ("halfling", 1, "constitution"),
        ("halfling", 2, "dexterity"),
    ],
)
def test_an_ancestry_raises_one_of_two_abilities(t, ancestry, face, raised):
    t(f"/pc new Ash --ancestry {ancestry} --method order {dice([4] * 18, face)}")
    assert {a: n for a, n in t.sheet()["stats"].items() if n != 12} == {raised: 13}


def test_a_nineteen_overflows_into_another_ability(t):
    reply = t(f"/pc new Ash --ancestry dwarf --method order {dice([6] * 6, [4] * 12, 1, 4)}")
    assert stats(t) == [18, 18, 12, 12, 12, 13]
    assert "can't start at 19" in reply.text


@pytest.mark.parametrize(
    ("score", "bonus"),
    [
        (3, -3),
        (4, -2),
        (5, -2),
        (6, -1),
        (8, -1),
        (9, 0),
        (12, 0),
        (13, 1),
        (15, 1),
        (16, 2),
        (17, 2),
        (18, 3),
        (19, 4),
        (20, 5),
    ],
)
def test_adjustments(make, score, bonus):
    t = make("fighter", level=2, strength=score, dexterity=score)
    assert t("/check strength --dice 10").rolls[0].total == 10 + bonus
    assert t.sheet()["ac"] == 10 + bonus


def test_languages_are_three_adjustments_added_then_floored(make):
    t = make("fighter", "elf", intelligence=8, wisdom=18, charisma=16)
    assert t.sheet()["languages"][:2] == ["Common", "Elvish"] and len(t.sheet()["languages"]) == 2 + 4
    make("fighter", "elf", name="Bo", intelligence=3, wisdom=13)
    assert t.sheet("Bo")["languages"] == ["Common", "Elvish"]
    make("fighter", name="Cy", intelligence=3, more="--favours language --languages giant")
    assert (t.sheet("Cy")["languages"], t.sheet("Cy")["favours"]) == (["Common", "Giant"], [])


@pytest.mark.parametrize(("cls", "die"), [("cleric", 6), ("expert", 6), ("fighter", 8), ("mage", 4)])
def test_hit_dice_take_constitution_and_give_at_least_one(t, cls, die):
    t(f"/pc new Ash --class {cls} --stats 10,10,10,10,16,10 --dice {die}")
    t(f"/pc new Bo --class {cls} --level 2 --stats 10,10,10,10,3,10 --dice 1,4")
    assert [t.sheet(name)["max_hp"] for name in ("Ash", "Bo")] == [die + 2, 2]
    assert "can't show" in t.refused(f"/pc new Cy --class {cls} --stats 10,10,10,10,10,10 --dice {die + 1}")


def test_a_package_is_bought_from_3d6x10(t):
    t("/pc new Ash --class fighter --ancestry elf --stats 16,10,10,10,10,10 --no-gear --dice 5,2,3,4")
    assert (t.sheet()["coins"], t.sheet()["xp"], t.sheet()["level"]) == (90, 0, 1)
    t("/pc new Bo --class fighter --ancestry elf --stats 16,10,10,10,10,10 --dice 5,2,3,4")
    bo = t.game.party[1]
    assert [bo.equipped(kind).name for kind in ("weapon", "armour", "shield")] == ["sword", "plate", "shield"]
    assert bo.coins + sum(item.price * item.count for item in bo.pack) == 90


@pytest.mark.parametrize("ancestry", ["dwarf", "elf", "halfling", "human"])
@pytest.mark.parametrize("cls", ["cleric", "expert", "fighter", "mage"])
def test_the_poorest_and_weakest_start_armed_and_within_the_rules(t, cls, ancestry):
    for package in ("soldier", "reaver", "hunter", "pilgrim", "burglar", "scholar"):
        t(
            f"/pc new {package} --class {cls} --ancestry {ancestry} --package {package} "
            "--stats 3,10,10,10,10,10 --dice 1,1,1,1"
        )
    for member in t.game.party:
        weapon = member.equipped("weapon")
        assert member.coins >= 0 and weapon, member.name
        assert cls != "cleric" or weapon.damage_type == "bludgeoning"
        assert cls != "mage" or t.sheet(member.name)["ac"] == 10
    assert "encumbered" not in t("/pack").text


def test_an_expert_has_seven_skills_and_may_trade_them(make):
    t = make("expert", "elf")
    seven = {"athletics", "decipher", "hear", "find", "locks and traps", "pick pockets", "stealth"}
    assert set(t.sheet()["skills"]) == seven
    make("expert", "dwarf", name="Bo", more="--skills lore, healing and locks & traps")
    assert set(t.sheet("Bo")["skills"]) == seven - {"decipher", "pick pockets"} | {"lore", "healing"}
    make("expert", name="Cy")
    assert len(t.sheet("Cy")["skills"]) == 8


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--stats 19,10,10,10,10,10", "above 18"),
        ("--stats 21,10,10,10,10,10 --level 5", "to 20"),
        ("--stats 2,10,10,10,10,10", "from 3"),
        ("--stats 10,10,10", "six scores"),
        ("--class bard", "Choose cleric, expert, fighter or mage"),
        ("--ancestry gnome", "Choose dwarf, elf, halfling or human"),
        ("--level 21", "1 to 20"),
        ("--class fighter --ancestry dwarf --skills stealth", "no skills"),
        ("--class fighter --skills stealth, lore", "1 skill"),
        ("--ancestry elf --favours axes", "by birth"),
        ("--favours axes, bows, slings", "2 kinds"),
        ("--ancestry dwarf --stats 10,10,10,10,10,10 --languages Giant", "no more languages"),
        ("--alignment good", "lawful"),
        ("--stats 10,10,10,10,10,10 --method array", "--method"),
    ],
)
def test_an_impossible_character_is_refused_with_the_reason(t, options, reason):
    assert reason in t.refused(f"/pc new Ash {options}")


def test_the_guided_walk_takes_every_step_and_survives_quitting(t):
    t("/pc guided Ash")
    assert "60 or less" in t(f"/choose 2 {dice(SIXTY)}").text
    t(f"/choose again {dice([6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 3, 3, 4, 2, 2, 4])}")
    for answer in (3, 2, 2, 1, 1):  # 12, 15, 10, 18, 9, which leaves 8
        t(f"/choose {answer}")
    t("/choose human --dice 1,2,4")  # Strength, Wisdom, Charisma
    t.reopen()
    for answer in ("expert", "trade decipher", "lore", "keep", "healing", "axes", "slings"):
        reply = t(f"/choose {answer}")
    assert "1 to choose" in reply.text
    t("/choose goblin --dice 4,4,4")
    t("/choose nothing")
    t("/choose chaotic --dice 5")
    sheet = t.sheet()
    assert stats(t) == [13, 15, 11, 18, 9, 9]
    assert (sheet["calling"], sheet["hp"], sheet["coins"], sheet["alignment"]) == (
        "Human expert",
        5,
        120,
        "chaotic",
    )
    assert {"lore", "healing"} < set(sheet["skills"]) and "decipher" not in sheet["skills"]
    assert (sheet["favours"], sheet["languages"]) == (["axes", "slings"], ["Common", "Goblin"])


@pytest.mark.parametrize("answer", [1, 2, -1])
def test_any_way_through_the_walk_makes_a_character(t, answer):
    t("/pc guided")
    for _ in range(60):
        if choice := t.game.choice:
            t(f"/choose {min(answer, len(choice.options)) if answer > 0 else len(choice.options)}")
            if "the skills are" in (t.game.choice.question if t.game.choice else ""):
                t("/choose keep")
    assert len(t.game.party) == 1 and t.game.choice is None


def test_a_player_adds_an_ancestry_and_a_class_with_a_file_each(t):
    for folder, text in {
        "ancestries": '[[ancestry]]\nname = "gnome"\nraises = ["intelligence"]\nsave = 1\nsmall = true',
        "classes": '[[class]]\nname = "ranger"\nhit_die = 8\nattack_every = 1\nskills = ["survival"]',
    }.items():
        (path := t.home.root / "minimal" / folder).mkdir(parents=True)
        (path / "mine.toml").write_text(text)
    t("/pc new Ash --class ranger --ancestry gnome --level 3 --stats 10,10,14,10,10,10")
    assert [t.sheet()[key] for key in ("attack", "save", "skills")] == [3, 6, {"survival": 7}]


def test_any_figure_can_be_overruled(make):
    t = make("fighter")
    for line in ("dexterity 16", "attack 7", "skills stealth", "alignment law", "languages Ogrish"):
        t(f"/set Ash {line}")
    keys = ("ac", "attack", "skills", "alignment", "languages")
    assert [t.sheet()[key] for key in keys] == [12, 7, {"stealth": 7}, "lawful", ["Common", "Ogrish"]]
    t("/set Ash attack auto")
    assert t.sheet()["attack"] == 1
