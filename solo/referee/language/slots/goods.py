"""Slots for what is bought, carried, used or picked up."""

from collections.abc import Sequence
from dataclasses import replace

from solo.referee.fights.state import Encounter
from solo.referee.language.clauses import Clause
from solo.referee.language.lexicon import lexicon
from solo.referee.language.names import head, telling_words
from solo.referee.language.noun_phrases import Phrase
from solo.referee.language.recall import last_person
from solo.referee.language.slots.outings import coins
from solo.referee.language.slots.picking import (
    FLAG,
    NotMeant,
    Unknown,
    Unsure,
    count_of,
    object_of,
    pack_of,
    phrase_of,
    slot,
)
from solo.referee.language.slots.targets import aimed, patient
from solo.referee.language.surroundings import Surroundings, item_names
from solo.referee.language.tokens import Word, as_typed, split_at, tags_of
from solo.referee.model.items import Item

_CARRIED = ("@item", "@weapon", "@armour", "@potion", "@scroll", "@coins", "@food", "@flame")
_THINGS = (*_CARRIED, "@treasure", "@missile")
_FILLER = ("more", "new", "spare", "extra", "suit", "set", "old", "rid")


def _item(phrase: Phrase, items: Sequence[Item]) -> str:
    """An item's own name if the phrase singles one out, else the player's words, for the command to judge."""
    tags, fits = tags_of(phrase.words), dict[str, tuple[int, bool]]()
    for item in items:
        for name in item_names(item):
            if head(name) in tags:
                shared = tags.intersection(words := telling_words(name))
                fits[item.name] = max(
                    fits.get(item.name, (0, False)), (len(shared), len(shared) == len(words))
                )
    sort = tags_of(split_at(phrase.core, "of")[-1]) if "of" in tags and "@potion" in phrase.tags else None
    fits = {name: fit for name, fit in fits.items() if not sort or sort & set(telling_words(name))}
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    if len(best) == 1:
        return best[0]
    if best:
        raise Unsure("Which one?", best)
    said = [word for word in phrase.core if word.number is None and word.text not in _FILLER]
    return as_typed(said[1:] if said and said[0].text == "of" else said)


def _lot(phrase: Phrase | None, items: Sequence[Item]) -> str:
    """An item with its number: "3 torch", "all coins"."""
    if phrase is None or not phrase.words:
        return ""
    count, tags = count_of(phrase.words), tags_of(phrase.words)
    if "@coins" in phrase.tags and "@item" not in phrase.tags:
        return f"{count or ('1' if 'a' in tags else 'all' if 'all' in tags else '')} coins"
    # "Fifty feet of rope" and "a pair of boots" are one thing each.
    count = None if tags & {"feet", "foot", "ft"} or ("pair" in tags and "@armour" in tags) else count
    count = (count or 1) * 7 if "week" in tags and "@food" in tags else count
    number = count or ("all" if "all" in tags else "")
    try:
        return f"{number} {_item(phrase, items)}"
    except Unsure as unsure:
        raise Unsure(unsure.question, [f"{number} {name}" for name in unsure.answers]) from None


@slot
def used(clause: Clause, scene: Surroundings) -> str:
    phrase = phrase_of(clause, "@potion", "@scroll", "pole", "mirror", "holy", "water") or phrase_of(
        clause, *_THINGS
    )
    pack = pack_of(clause, scene)
    if clause.verb in ("eat", "munch", "chew", "nibble") or (phrase and "@food" in phrase.tags):
        return next((item.name for item in pack if item.kind == "food"), "ration")
    phrase = phrase or object_of(clause)
    if not phrase.words:
        return ""
    alike = [item for item in pack if f"@{item.kind}" in phrase.tags and item.kind in ("potion", "scroll")]
    if alike and not any(head(item.name) in tags_of(phrase.words) for item in alike):
        phrase = Phrase("", [*phrase.words, Word("", "", {head(item.name) for item in alike})])
    try:
        return f"{_item(phrase, pack)} {aimed(clause, scene)}"
    except Unsure as unsure:
        raise Unsure(unsure.question, [f"{name} {aimed(clause, scene)}" for name in unsure.answers]) from None


@slot
def flame(clause: Clause, scene: Surroundings) -> str:
    tags = clause.tags | ({"lantern"} if "lamp" in clause.tags else set())
    return next((name for name in ("torch", "lantern", "candle") if name in tags), "")


@slot
def ware(clause: Clause, scene: Surroundings) -> str:
    goods = [p for p in clause.phrases if not p.tags & {"@member", "@self", "@coins", "@shop", "me", "us"}]
    phrase, span = phrase_of(clause, "@ware") or next(iter(goods), None), phrase_of(clause, "day", "week")
    if phrase and span and "@food" in clause.tags and (span is not phrase or "day" in span.tags):
        days = (count_of(span.words) or 1) * (7 if "week" in span.tags else 1)
        food = next((item.name for item in scene.wares if item.kind == "food"), "ration")
        return f"{days * (1 if clause.subject.name else len(scene.party))} {food}"
    return _lot(phrase, scene.wares)


@slot
def carried(clause: Clause, scene: Surroundings) -> str:
    if clause.subject.speaking and tags_of(object_of(clause).words[:1]) & {"his", "her", "their", "its"}:
        raise NotMeant  # it is someone else's
    return _lot(phrase_of(clause, *_THINGS) or object_of(clause), pack_of(clause, scene))


@slot
def sold(clause: Clause, scene: Surroundings) -> str:
    phrase = phrase_of(clause, *_THINGS)
    if phrase is None or ("@treasure" in phrase.tags and "@carried" not in phrase.tags):
        whole = phrase is not None or not object_of(clause).words
        return "treasure" if whole else carried(clause, scene)
    return carried(clause, scene)


@slot
def wielded(clause: Clause, scene: Surroundings) -> str:
    """In "swap my sword for the bow", the bow."""
    last = next(
        (
            p
            for p in reversed(clause.phrases)
            if p.tags.intersection(_THINGS) and p.preposition in ("to", "for")
        ),
        None,
    )
    phrase = last or phrase_of(clause, *_THINGS) or object_of(clause)
    if phrase.words and phrase.tags & {"weapon", "blade", "steel", "@self"}:
        owner = next((m for m in scene.party if m.name == clause.subject.name), None) or scene.game.lead
        arms = sorted(
            (item for item in owner.pack if item.kind == "weapon"), key=lambda item: not item.equipped
        )
        return arms[0].name if arms else "weapon"
    return _lot(phrase, pack_of(clause, scene))


@slot
def lying(clause: Clause, scene: Surroundings) -> str:
    phrase = phrase_of(clause, "@lying") or object_of(clause)
    if not phrase.words or "@it" in phrase.tags:
        return ""
    lot = _lot(phrase, scene.lying)
    if "@lying" in phrase.tags or lot.split() in (["coins"], ["all", "coins"]):
        return lot
    if "@treasure" in phrase.tags and any(item.kind == "treasure" for item in scene.lying):
        raise Unsure("Which one?", [item.name for item in scene.lying if item.kind == "treasure"])
    # /take would make one out of nothing, as it should for a player's own adventure.
    raise Unknown("The referee knows of no such thing lying here. Add it to the pack?", [lot])


@slot
def gift(clause: Clause, scene: Surroundings) -> str:
    other = phrase_of(clause, "@person", "@foe", "@name")
    to = scene.game.lead.name if "me" in clause.tags and scene.party else patient(clause, scene)
    if not to and other:
        to = as_typed(other.core) if "@name" in other.tags else f"the {as_typed(other.core)}"
    if not to and clause.tags & {"him", "her", "them"} and not scene.foes:
        to = last_person(scene)
    things = next((p for p in clause.phrases if p.tags.intersection(_THINGS) and p is not other), None)
    return _lot(things, pack_of(clause, scene)) + (f" to {to}" if to else "")


@slot
def toll(clause: Clause, scene: Surroundings) -> str:
    """A demand is paid only by one who says so, and names no other sum or thing."""
    met = scene.game.maybe(Encounter)
    if met is not None and not met.demand:
        return ""
    beast = scene.foes and not scene.foes[0].monster.intelligent
    other = phrase_of(clause, "@item", "@mount") and not (beast and "@food" in clause.tags)
    if met and (other or count_of(clause.words) not in (None, met.demand)):
        raise NotMeant
    return "pay"


@slot
def bribe(clause: Clause, scene: Surroundings) -> str:
    """A gift, where no toll is demanded."""
    if toll(clause, scene):
        return ""
    if "@food" in clause.tags:
        return "food"
    return _lot(phrase, scene.carried) if (phrase := phrase_of(clause, "@item")) else coins(clause, scene)


@slot
def bait(clause: Clause, scene: Surroundings) -> str:
    """What is thrown down for pursuers, wherever the sentence says so."""
    if not any(word.verb in lexicon().groups["strew"] for word in clause.sentence):
        return ""
    said = tags_of(clause.sentence)
    return "food" if "@food" in said else "treasure" if said & {"@coins", "@treasure", "@pack"} else ""


@slot
def buyer(clause: Clause, scene: Surroundings) -> str:
    """In "a club for Hild", Hild."""
    named = phrase_of(clause, "@member")
    return patient(replace(clause, words=named.words), scene) if named else ""


@slot
def shared(clause: Clause, scene: Surroundings) -> str:
    said = tags_of(clause.sentence)
    return FLAG if said & {"shared", "share", "split", "between", "equally", "evenly"} else ""


@slot
def stall(clause: Clause, scene: Surroundings) -> str:
    """One ware, if that is what is asked about."""
    stalls = [name for name in ("magic", "weapons", "armour") if name in clause.tags]
    if not stalls and (phrase := phrase_of(clause, "@ware")):
        if any(word.owner for word in phrase.words):
            raise NotMeant  # "the carrier's cart" is in no shop
        return next((word.text for word in reversed(phrase.words) if "@ware" in word.tags), "")
    return stalls[0] if stalls else ""
