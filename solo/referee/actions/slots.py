"""Filling the {slots} of a command's line from a clause and from what is present."""

from collections.abc import Callable, Iterable, Sequence

from solo.referee.actions.clauses import Clause
from solo.referee.actions.lexicon import lexicon
from solo.referee.actions.phrases import Phrase
from solo.referee.actions.scene import Scene, head, item_names, name_words, telling_words
from solo.referee.actions.tokens import Word
from solo.referee.dungeon.records import OPPOSITE, PASSABLE, STEPS
from solo.referee.fights import foes, maneuvers
from solo.referee.items import Item
from solo.referee.powers import Power
from solo.referee.purse import pooled
from solo.referee.town.hiring import ADVERTISEMENT

Slot = Callable[[Clause, Scene], str]
SLOTS: dict[str, Slot] = {}

_THINGS = (
    "@item",
    "@weapon",
    "@armour",
    "@potion",
    "@scroll",
    "@coins",
    "@food",
    "@flame",
    "@treasure",
    "@missile",
)
_PICKED_OUT = {"weakest": "weakest", "smallest": "weakest", "wounded": "wounded", "injured": "wounded"}
_PICKED_OUT |= dict.fromkeys(("biggest", "big", "largest", "strongest", "leader", "chief", "boss"), "biggest")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_UPRIGHT = {
    "up": "up",
    "upstairs": "up",
    "upward": "up",
    "down": "down",
    "downstairs": "down",
    "downward": "down",
}
_STAKES = (10, 50, 100)
_TURNS_AN_HOUR = 6


class Unsure(Exception):
    """The sentence leaves open something that costs too much to guess. Each answer would fill the slot."""

    def __init__(self, question: str, answers: Sequence[str]) -> None:
        self.question, self.answers = question, answers


def slot(function: Slot) -> Slot:
    SLOTS[function.__name__] = function
    return function


def _phrase(clause: Clause, *classes: str) -> Phrase | None:
    return next((phrase for phrase in clause.phrases if phrase.tags.intersection(classes)), None)


def _object(clause: Clause) -> Phrase:
    return next((phrase for phrase in clause.phrases if not phrase.means), Phrase())


def _plain(words: Iterable[Word]) -> str:
    return " ".join(word.typed for word in words)


def _tags(words: Iterable[Word]) -> set[str]:
    return set[str]().union(*(word.tags for word in words))


def _count(words: Sequence[Word]) -> int | None:
    """ "Three", "a dozen", "two hundred and fifty"."""
    total = None
    for word in words:
        if (number := word.number) is not None:
            scales = not word.text[0].isdecimal() and word.text in ("dozen", "hundred", "thousand")
            total = (total or 1) * number if scales else (total or 0) + number
        elif total is not None and word.text not in ("and", "of"):
            break
    return total // 2 if total and {"half", "dozen"} <= _tags(words) else total


def _nearest(tags: set[str], names: Iterable[str]) -> list[str]:
    """The names that have most words among these tags."""
    fits = {name: len(tags.intersection(telling_words(name))) for name in names}
    return [name for name, fit in fits.items() if fit and fit == max(fits.values())]


def _item(phrase: Phrase, items: Sequence[Item]) -> str:
    """An item's own name if the phrase singles one out, else the player's words, for the command to judge."""
    tags, fits = _tags(phrase.words), dict[str, tuple[int, bool]]()
    for item in items:
        for name in item_names(item):
            if head(name) in tags:
                shared = tags.intersection(words := telling_words(name))
                fits[item.name] = max(
                    fits.get(item.name, (0, False)), (len(shared), len(shared) == len(words))
                )
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    if len(best) == 1:
        return best[0]
    if best:
        raise Unsure("Which one?", best)
    words = [
        word
        for word in phrase.core
        if word.number is None and word.text not in ("more", "new", "spare", "extra")
    ]
    return _plain(words[1:] if words and words[0].text == "of" else words)


def _lot(phrase: Phrase | None, items: Sequence[Item]) -> str:
    """An item with its number: "3 torch", "all coins"."""
    if phrase is None or not phrase.words:
        return ""
    count, tags = _count(phrase.words), _tags(phrase.words)
    if "@coins" in phrase.tags and "@item" not in phrase.tags:
        return f"{count or ('1' if 'a' in tags else 'all' if 'all' in tags else '')} coins"
    # "Fifty feet of rope" and "a pair of boots" are one thing each.
    count = None if tags & {"feet", "foot", "ft"} or ("pair" in tags and "@armour" in tags) else count
    number = count or ("all" if "all" in tags else "")
    try:
        return f"{number} {_item(phrase, items)}"
    except Unsure as unsure:
        raise Unsure(unsure.question, [f"{number} {name}" for name in unsure.answers]) from None


def _pack(clause: Clause, scene: Scene) -> list[Item]:
    """What the actor carries, if it has what is spoken of; else what the party does."""
    own = [item for member in scene.party if member.name == clause.subject.name for item in member.pack]
    return own if any(head(item.name) in clause.tags for item in own) else scene.carried


@slot
def words(clause: Clause, scene: Scene) -> str:
    return _plain(_object(clause).words)


@slot
def deed(clause: Clause, scene: Scene) -> str:
    """ "Climb the wall", in no one's person."""
    theirs = {
        "my": "their",
        "our": "their",
        "myself": "themself",
        "ourselves": "themselves",
        "me": "them",
        "us": "them",
    }
    spoken = (theirs.get(word.text, word.typed) for word in clause.words)
    return " ".join([clause.verb, *spoken])


@slot
def direction(clause: Clause, scene: Scene) -> str:
    for word in clause.words:
        if "@compass" in word.tags:
            points = [point for point in STEPS if point in word.text or point[0] == word.text]
            return "".join(sorted(points, key=lambda point: point in ("east", "west")))
    if not scene.here:
        return ""
    points, back = list(STEPS), scene.here.delve.back
    facing = points.index(OPPOSITE[back]) if back in STEPS else 0
    for name, turn in (("left", -1), ("right", 1), ("straight", 0), ("opposite", 0)):
        at = next((n for n, word in enumerate(clause.words) if word.text == name), None)
        # "Kick it right in" points nowhere.
        stress = at is not None and any(
            w.among("particles", "prepositions") and w.text not in ("on", "ahead")
            for w in clause.words[at + 1 : at + 2]
        )
        if at is not None and not stress and (turn or points[facing] in scene.here.exits):
            return points[(facing + turn) % 4]
    return ""


@slot
def door(clause: Clause, scene: Scene) -> str:
    """A direction, given outright or by the look of the door."""
    if (named := direction(clause, scene)) or not scene.here:
        return named
    exits, phrase = scene.here.exits, _phrase(clause, "@door", "@way", "@lock")
    if (
        "behind" in clause.tags
        and clause.tags & {"us", "me", "them", "him", "her"}
        and scene.here.delve.back in exits
    ):
        return scene.here.delve.back
    said = (clause.tags if phrase else set()) - {"door", "open", "shut", "way"}
    if _phrase(clause, "@weapon", "crowbar", "spike", "key"):
        said = _tags(phrase.words if phrase else []) - {"door"}
    said |= {"arch"} if "archway" in said else set()
    fitting = _nearest(said, (f"{way.look} {way.state} {name}" for name, way in exits.items()))
    return fitting[0].split()[-1] if len(fitting) == 1 else ""


@slot
def opening(clause: Clause, scene: Scene) -> str:
    if _object(clause).tags & {"@door", "@lock", "@way"} and "@feature" not in _object(clause).tags:
        return door(clause, scene) or "door"
    return thing(clause, scene)


@slot
def way(clause: Clause, scene: Scene) -> str:
    tags, place = clause.tags, _object(clause)
    rooms = (
        _nearest(place.tags | _tags(place.words), scene.rooms)
        if place.words and "@known-room" in place.tags
        else []
    )
    if rooms and not (place.tags & {"@way", "@door", "@stairs"} and place.preposition != "to"):
        return rooms[0]
    if "room" in tags and (number := _count(place.words)):
        return str(number)
    if named := door(clause, scene):
        return named
    level = not tags & {"@way", "@door", "@room"}
    upright = next((_UPRIGHT[tag] for word in clause.words for tag in word.tags if tag in _UPRIGHT), "")
    if level and (upright or clause.verb in ("ascend", "descend") or tags & {"deeper", "u", "d"}):
        return upright or ("up" if clause.verb == "ascend" or "u" in tags else "down")
    if tags & {"back", "came"} or clause.verb in ("return", "backtrack", "retrace", "leave", "exit"):
        return "back"
    if "@stairs" in tags:
        return "up" if clause.verb in ("climb", "mount") else "stairs"
    if scene.here and place.words and place.tags & {"@door", "@way"}:
        shut = "@door" in place.tags
        fitting = [name for name, seen in scene.here.unexplored().items() if (seen.kind != "arch") == shut]
        return fitting[0] if len(fitting) == 1 else ""
    return ""


@slot
def shut(clause: Clause, scene: Scene) -> str:
    if "open" in clause.tags or clause.verb == "prop":
        return "open"
    if clause.tags & {"shut", "closed"} or clause.verb in (
        "bar",
        "barricade",
        "nail",
        "secure",
        "block",
        "jam",
    ):
        return "shut"
    open_now = scene.here and (seen := scene.here.exits.get(door(clause, scene))) and seen.state in PASSABLE
    return "shut" if open_now and "behind" in clause.tags else ""


@slot
def thing(clause: Clause, scene: Scene) -> str:
    """A feature of the room, or else whatever is named."""
    if (phrase := _phrase(clause, "@feature")) and (
        found := _nearest(_tags(phrase.words), (f.name for f in scene.features))
    ):
        return found[0]
    phrase = next(
        (
            p
            for p in clause.phrases
            if not p.means and not p.tags & {"@fist", "palm", "finger", "lid"} - {p.preposition}
        ),
        None,
    )
    if phrase is None or "@it" in phrase.tags:
        return ""
    for kind, verb in (("@box", "open"), ("@water", "drink"), ("@lever", "pull"), ("@writing", "examine")):
        fitting = [feature.name for feature in scene.features if feature.verb == verb]
        generic = phrase.tags & {"box", "water", "liquid", "writing", "inscription", "rune"}
        if kind in phrase.tags and generic and len(fitting) == 1:
            return fitting[0]
    return _plain(phrase.core if scene.here else phrase.words)


@slot
def foe(clause: Clause, scene: Scene) -> str:
    phrase = _phrase(clause, "@foe") or _phrase(clause, "@member", "@person")
    tags = _tags(phrase.words) if phrase else set()
    tags |= _tags(word for word in clause.words if word.owner and "@foe" in word.tags)
    if not scene.foes:
        return _plain(phrase.core) if phrase else ""
    everyone = foes.enemies(scene.game)
    kinds = {f.monster.name for f in everyone if tags & {head(f.monster.name), head(f.monster.many)}}
    named = _nearest(tags | {word for kind in kinds for word in name_words(kind)}, (f.name for f in everyone))
    if len(named) == 1 and (
        len(everyone) == 1 or tags & set(name_words(named[0])) - {w for k in kinds for w in name_words(k)}
    ):
        return named[0]
    kind = min(kinds, key=lambda name: (name not in {f.monster.name for f in scene.foes}, name), default="")
    place = next(
        (n for n, name in enumerate(_ORDINALS, 1) if name in clause.tags and phrase and (n > 1 or kind)), None
    )
    figure = next((word.text for word in (phrase.words if phrase else [])[1:] if word.text.isdecimal()), None)
    if (place and place > 1) or figure:
        return f"{kind} {figure or place}"
    if picked := next((_PICKED_OUT[tag] for tag in sorted(tags) if tag in _PICKED_OUT), ""):
        return picked
    # One who isn't here is named as typed, so that the command refuses, and no other is struck.
    strange = [
        w
        for w in (phrase.core if phrase and not kind else [])
        if w.text in scene.nouns or "@person" in w.tags
    ]
    return kind or _plain(strange)


@slot
def quarrel(clause: Clause, scene: Scene) -> str:
    if not scene.foes and (phrase := _phrase(clause, "@foe")):
        raise Unsure(
            "No such foe is here. Bring them in?", [f"{_count(phrase.words) or ''} {phrase.core[-1].text}"]
        )
    return ""


@slot
def weapon(clause: Clause, scene: Scene) -> str:
    arms = [item for item in _pack(clause, scene) if item.kind == "weapon" or item.damage]
    if clause.verb in ("punch", "headbutt") or any(p.means and "@fist" in p.tags for p in clause.phrases):
        return "--with fists"
    theirs = [p for p in clause.phrases if any(word.owner and "@foe" in word.tags for word in p.words)]
    named = [word for phrase in clause.phrases if phrase not in theirs for word in phrase.words]
    for said in (named, clause.earlier):
        found = [
            item
            for item in arms
            if item.kind == "weapon" and _tags(said) & {head(name) for name in item_names(item)}
        ]
        if found:
            return f"--with {_nearest(_tags(said), (item.name for item in found))[:1].pop() if len(found) > 1 and _nearest(_tags(said), (item.name for item in found)) else found[0].name}"
    return ""


@slot
def trick(clause: Clause, scene: Scene) -> str:
    tags = clause.tags | {clause.verb}
    if tags & {"sand", "dust", "dirt", "grit", "ash", "gravel", "mud", "cloak"}:
        return "blind"
    if (target := _object(clause)).words and target.tags & {"@weapon", "@missile"}:
        return "disarm"
    if tags & {"leg", "feet", "foot", "ankle", "bowl", "prone", "over", "down"}:
        return "trip"
    meant = maneuvers.meant(" ".join(sorted(tags)))
    return meant if meant in maneuvers.MANEUVERS else clause.verb if "@foe" in tags or "@it" in tags else ""


def _aimed(clause: Clause, scene: Scene) -> str:
    """ "on goblin", "on Hild"."""
    if (member := patient(clause, scene)) and not _phrase(clause, "@foe"):
        return f"on {member}"
    target = foe(clause, scene) if _phrase(clause, "@foe") else ""
    return f"on {target}" if target else ""


@slot
def patient(clause: Clause, scene: Scene) -> str:
    if named := next((scene.members[w.text] for w in clause.words if "@member" in w.tags), None):
        return named.name
    oneself = clause.tags & {"@self", "me", "lead", "point"} or {"my", "@wound"} <= clause.tags
    return (
        (clause.subject.name or scene.game.lead.name)
        if oneself and scene.party and not clause.subject.plural
        else ""
    )


def _spells_named(clause: Clause, scene: Scene) -> list[str]:
    said = {word.text for word in clause.words} | {clause.verb}
    said |= {"sleep"} if clause.verb == "lull" else set()
    named = [name for name in scene.spells if name.casefold() in said]
    hinted = [word for word in clause.words if not word.tags & {"@foe", "@member"}]
    tags = _tags(hinted) | {clause.verb}
    return named or _nearest(tags - {"to", "from"}, dict.fromkeys(spell.name for spell in scene.known))


@slot
def spell(clause: Clause, scene: Scene) -> str:
    named, target = _spells_named(clause, scene), _aimed(clause, scene)
    dice = _count(phrase.words) if (phrase := _phrase(clause, "dice", "die", "md")) else None
    tail = f"{target} --md {dice}" if dice else target
    unknown = [
        w for p in clause.phrases[:1] if not p.preposition for w in p.core if not w.tags & {"spell", "magic"}
    ]
    if not named and _tags(unknown) & {"heal", "healing", "cure"}:
        return cure(clause, scene)
    if len(named) == 1 or (not named and (unknown or not scene.known)):
        return f"{named[0] if named else _plain(unknown) or 'a spell'} {tail}"
    raise Unsure(
        "Which spell?", [f"{name} {tail}" for name in named or dict.fromkeys(s.name for s in scene.known)]
    )


def _heals(powers: list[Power]) -> bool:
    return any(power.does == "heal" for power in powers)


@slot
def cure(clause: Clause, scene: Scene) -> str:
    name = next((spell.name for spell in scene.known if _heals(spell.powers)), "cure light wounds")
    return f"{name} {_aimed(clause, scene)}"


@slot
def remedy(clause: Clause, scene: Scene) -> str:
    name = next((item.name for item in scene.carried if _heals(item.powers)), "potion of healing")
    return f"{name} {_aimed(clause, scene)}"


@slot
def spells(clause: Clause, scene: Scene) -> str:
    return ", ".join(_spells_named(clause, scene))


@slot
def copied(clause: Clause, scene: Scene) -> str:
    return "".join(_spells_named(clause, scene)[:1])


@slot
def used(clause: Clause, scene: Scene) -> str:
    phrase = _phrase(clause, "@potion", "@scroll", "pole", "mirror", "holy", "water") or _phrase(
        clause, *_THINGS
    )
    pack = _pack(clause, scene)
    if clause.verb in ("eat", "munch", "chew", "nibble") or phrase is None or "@food" in phrase.tags:
        return next((item.name for item in pack if item.kind == "food"), "ration")
    alike = [item for item in pack if f"@{item.kind}" in phrase.tags and item.kind in ("potion", "scroll")]
    if alike and not any(head(item.name) in _tags(phrase.words) for item in alike):
        phrase = Phrase("", [*phrase.words, Word("", "", {head(item.name) for item in alike})])
    try:
        return f"{_item(phrase, pack)} {_aimed(clause, scene)}"
    except Unsure as unsure:
        raise Unsure(
            unsure.question, [f"{name} {_aimed(clause, scene)}" for name in unsure.answers]
        ) from None


@slot
def flame(clause: Clause, scene: Scene) -> str:
    return next(
        (name for name in ("torch", "lantern", "candle") if name in clause.tags),
        "lantern" * ("lamp" in clause.tags),
    )


@slot
def ware(clause: Clause, scene: Scene) -> str:
    goods = [p for p in clause.phrases if not p.tags & {"@member", "@self", "@coins", "@shop", "me", "us"}]
    return _lot(_phrase(clause, "@ware") or next(iter(goods), None), scene.wares)


@slot
def carried(clause: Clause, scene: Scene) -> str:
    return _lot(_phrase(clause, *_THINGS) or _object(clause), _pack(clause, scene))


@slot
def sold(clause: Clause, scene: Scene) -> str:
    phrase = _phrase(clause, *_THINGS)
    if phrase is None or ("@treasure" in phrase.tags and "@carried" not in phrase.tags):
        whole = phrase is not None or not _object(clause).words
        return "treasure" if whole else carried(clause, scene)
    return carried(clause, scene)


@slot
def wielded(clause: Clause, scene: Scene) -> str:
    """In "swap my sword for the bow", the bow."""
    last = next(
        (
            p
            for p in reversed(clause.phrases)
            if p.tags.intersection(_THINGS) and p.preposition in ("to", "for")
        ),
        None,
    )
    phrase = last or _phrase(clause, *_THINGS) or _object(clause)
    if phrase.words and phrase.tags & {"weapon", "blade", "steel", "@self"}:
        owner = next((m for m in scene.party if m.name == clause.subject.name), None) or scene.game.lead
        arms = sorted(
            (item for item in owner.pack if item.kind == "weapon"), key=lambda item: not item.equipped
        )
        return arms[0].name if arms else "weapon"
    return _lot(phrase, _pack(clause, scene))


@slot
def lying(clause: Clause, scene: Scene) -> str:
    phrase = _phrase(clause, "@lying") or _object(clause)
    if not phrase.words or "@it" in phrase.tags:
        return ""
    lot = _lot(phrase, scene.lying)
    if "@lying" in phrase.tags or lot.split() in (["coins"], ["all", "coins"]):
        return lot
    if "@treasure" in phrase.tags and any(item.kind == "treasure" for item in scene.lying):
        raise Unsure("Which one?", [item.name for item in scene.lying if item.kind == "treasure"])
    # /take would make one out of nothing, as it should for a player's own adventure.
    raise Unsure("The referee knows of no such thing lying here. Add it to the pack?", [lot])


@slot
def gift(clause: Clause, scene: Scene) -> str:
    other = _phrase(clause, "@person", "@foe")
    to = patient(clause, scene) or (f"the {_plain(other.core)}" if other else "")
    things = next((p for p in clause.phrases if p.tags.intersection(_THINGS) and p is not other), None)
    return _lot(things, _pack(clause, scene)) + (f" to {to}" if to else "")


@slot
def stall(clause: Clause, scene: Scene) -> str:
    return next((name for name in ("weapons", "armour") if name in clause.tags), "")


@slot
def coins(clause: Clause, scene: Scene) -> str:
    purse, phrase = pooled(scene.game), _phrase(clause, "@coins")
    figures = [word for word in clause.words if word.number is not None or word.text == "and"]
    if (phrase or any(word.text[0].isdecimal() for word in figures)) and (count := _count(figures)):
        return str(count)
    if clause.tags & {"all", "everything", "half"} and (phrase or "everything" in clause.tags) and purse > 1:
        return str(purse // 2 if "half" in clause.tags else purse)
    raise Unsure(
        "With how many coins?", [str(n) for n in (*(s for s in _STAKES if s < purse), max(purse, 1))]
    )


@slot
def recruit(clause: Clause, scene: Scene) -> str:
    if not scene.prospects:
        raise Unsure(f"No one is waiting to be hired. Advertise, for {ADVERTISEMENT} coins?", [""])
    fitting = _nearest(clause.tags, (f"{hand.name}, {hand.kind.name}" for hand in scene.prospects))
    if len(fitting) > 1:
        raise Unsure("Which one?", [name.partition(",")[0] for name in fitting])
    return fitting[0].partition(",")[0] if fitting else ""


@slot
def site(clause: Clause, scene: Scene) -> str:
    found = _nearest(clause.tags, scene.sites)
    if len(found) > 1:
        raise Unsure("Which site?", found)
    return "".join(found)


@slot
def destination(clause: Clause, scene: Scene) -> str:
    span = _phrase(clause, "day", "mile")
    far = f"{_count(span.words) or 1} {'miles' if 'mile' in span.tags else 'days'}" if span else ""
    if (
        "@home" in clause.tags
        and clause.verb not in ("leave", "depart", "quit")
        and not clause.tags & {"from", "of"}
    ):
        return "town"
    place = _phrase(clause, "@site", "@place") or next(
        (
            p
            for p in clause.phrases
            if p is not span
            and p.preposition in ("to", "for", "toward", "towards", "into", "through", "across")
        ),
        None,
    )
    known = _nearest(_tags(place.words), [*scene.sites, *scene.places]) if place else []
    named = _plain(place.core) if place and not place.tags & {"road", "trail", "dungeon", "journey"} else ""
    nearest = scene.sites[:1] if place and "dungeon" in place.tags else []
    return f"{[*known, *nearest, named or direction(clause, scene)][0]} {far}"


@slot
def turns(clause: Clause, scene: Scene) -> str:
    count, tags = _count(clause.words), clause.tags
    if "hour" in tags:
        count = _TURNS_AN_HOUR // 2 if "half" in tags else (count or 1) * _TURNS_AN_HOUR
    elif "minute" in tags and count:
        count = -(-count // 10)
    return str(count) if count and count > 1 else ""


@slot
def weeks(clause: Clause, scene: Scene) -> str:
    each = 4 if "month" in clause.tags else 2 if "fortnight" in clause.tags else 1
    return str((_count(clause.words) or 1) * each)


@slot
def length(clause: Clause, scene: Scene) -> str:
    brief = clause.tags & {"breather", "breath", "break", "five", "moment", "minute", "short"}
    if brief and "town" in scene.state:
        return "breather"
    return (
        "week" if "week" in clause.tags else "day" if "day" in clause.tags and clause.verb != "call" else ""
    )


@slot
def ground(clause: Clause, scene: Scene) -> str:
    return "rock" if clause.tags & {"rock", "stone", "wall", "pickaxe"} else ""


@slot
def indulgence(clause: Clause, scene: Scene) -> str:
    return next(
        (how for how in ("luxury", "vice", "research", "shrine") if how in {*clause.tags, clause.verb}), ""
    )


def trial(command: str, what: str, verb: str, scene: Scene) -> str:
    """Words that this game's /check or /save takes: the deed itself, or else an ability that suits it."""
    names = next(names for names, deeds in lexicon().knacks if verb in deeds or not deeds)
    tries = [what, *(f"{name} {what}" for name in names), *names]
    return next(
        (words for words in tries if not scene.game.would_refuse(f"/{command} {words}")), what
    ).strip()


def _tested(command: str, clause: Clause, scene: Scene) -> str:
    stats = [word for word in clause.words if "@stat" in word.tags]
    noise = {"check", "test", "roll", "save", "saving", "throw", "vs", "versus", "it", "luck"}
    rest = [w for p in clause.phrases for w in p.core if w.text not in noise and w not in stats]
    return _plain([*stats, *rest]) if stats else trial(command, _plain(rest), "", scene)


@slot
def test(clause: Clause, scene: Scene) -> str:
    return _tested("check", clause, scene)


@slot
def peril(clause: Clause, scene: Scene) -> str:
    return _tested("save", clause, scene)
