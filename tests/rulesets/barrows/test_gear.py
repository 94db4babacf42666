"""Class limits and starting kits."""

import pytest


@pytest.mark.parametrize(
    ("calling", "allowed", "forbidden"),
    [
        ("mage", ["knife", "club", "staff"], ["sword", "sling", "padded armour", "mail", "shield", "helm"]),
        ("thief", ["club", "knife", "staff", "bow", "padded armour", "mail"], ["sword", "shield", "helm"]),
        ("fighter", ["pike", "bow", "mail", "shield", "helm"], []),
    ],
)
def test_each_class_buys_and_uses_only_its_own_arms(start, calling, allowed, forbidden):
    t = start(empty=True)
    t(f"/pc new Wat --class {calling} --coins 299 --no-gear")
    for name in allowed:
        t(f"/buy {name}")
        assert [item["name"] for item in t.sheet()["pack"] if item["equipped"]] == [name]
        t("/undo")
    for name in forbidden:
        assert f"A {calling} may" in t.refused(f"/buy {name}")
        t(f"/take {name}")
        assert f"A {calling} may" in t.refused(f"/equip {name}")


def test_plate_is_sixteen_and_not_for_thieves(start):
    t = start(empty=True)
    t("/pc new Hild --class thief --no-gear")
    t("/take plate")
    assert "not plate" in t.refused("/equip plate")
    t("/pc new Brand --class fighter --no-gear")
    t("/give plate to Brand")
    assert (t.sheet("Brand")["ac"], t.sheet("Brand")["load"]) == (16, 6)


@pytest.mark.parametrize("calling", ["fighter", "mage", "thief"])
def test_every_purse_buys_a_kit_fit_for_a_first_delve(start, calling):
    t = start(empty=True)
    for total in range(3, 19):
        dice = [(total + n) // 3 for n in range(3)]
        reply = t(f"/pc new Wat --class {calling} --dice 4,{','.join(map(str, dice))}")
        member, sheet = t.game.party[0], t.sheet()
        spent = sum(item.price * item.count // item.bundle for item in member.pack if item.name != "grimoire")
        assert len(reply.rolls) == 2
        assert member.coins == total * 10 - spent >= 0
        assert {"torch", "ration", "tinderbox", "backpack"} <= {item.name for item in member.pack}
        assert member.equipped("weapon").damage == "d6" and not sheet["encumbered"]
        assert sheet["ac"] >= (10 if calling == "mage" else 12)
        t("/undo")
