"""Slots for the ways out of a room, and the things in it."""

from solo.referee.dungeon.known_state import OPPOSITE, PASSABLE, STEPS
from solo.referee.language.clauses import Clause
from solo.referee.language.slots.picking import NotMeant, count_of, nearest, object_of, phrase_of, slot
from solo.referee.language.surroundings import Surroundings
from solo.referee.language.tokens import as_typed, tags_of

_UPRIGHT = {way + ending: way for way in ("up", "down") for ending in ("", "stairs", "ward")}
_BARRING = ("bar", "barricade", "nail", "secure", "block", "jam")
_GENERIC = {"box", "switch", "lever", "water", "liquid", "writing", "inscription", "rune"}


@slot
def direction(clause: Clause, scene: Surroundings) -> str:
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
def door(clause: Clause, scene: Surroundings) -> str:
    """A direction, given outright or by the look of the door."""
    if (named := direction(clause, scene)) or not scene.here:
        return named
    exits, phrase = scene.here.exits, phrase_of(clause, "@door", "@way", "@lock")
    phrase = phrase or (phrase_of(clause, "@door-part") if clause.verb == "listen" else None)
    if (
        "behind" in clause.tags
        and clause.tags & {"us", "me", "them", "him", "her"}
        and scene.here.delve.back in exits
    ):
        return scene.here.delve.back
    said = (clause.tags if phrase else set()) - {"door", "open", "shut", "way"}
    if phrase_of(clause, "@weapon", "crowbar", "spike", "key"):
        said = tags_of(phrase.words if phrase else []) - {"door"}
    said |= {"arch"} if "archway" in said else set()
    fitting = nearest(said, (f"{way.look} {way.kind} {way.state} {name}" for name, way in exits.items()))
    return fitting[0].split()[-1] if len(fitting) == 1 else ""


@slot
def opening(clause: Clause, scene: Surroundings) -> str:
    if object_of(clause).tags & {"@door", "@lock", "@way"} and "@feature" not in clause.tags:
        return door(clause, scene) or "door"
    return thing(clause, scene)


@slot
def way(clause: Clause, scene: Surroundings) -> str:
    if not clause.words and clause.earlier and clause.earlier[0].among("prepositions", "particles"):
        clause = Clause(clause.verb, clause.earlier)  # "through the arch we go"
    tags, place = clause.tags, object_of(clause)
    if scene.foes and tags.isdisjoint({"@compass", "@door", "@way", "@stairs"}):
        raise NotMeant  # only footwork
    if "fight" in scene.state and tags & {"to", "toward", "towards"}:
        raise NotMeant
    rooms = (
        nearest(place.tags | tags_of(place.words), scene.rooms)
        if place.words and "@known-room" in place.tags
        else []
    )
    if rooms and not (place.tags & {"@way", "@door", "@stairs"} and place.preposition != "to"):
        return rooms[0]
    if "room" in tags and (number := count_of(place.words)):
        return str(number)
    if named := door(clause, scene):
        return named
    level = not tags & {"@way", "@door", "@room"} or bool(tags & {"@stairs", "trapdoor", "hatch", "chute"})
    upright = next((_UPRIGHT[tag] for word in clause.words for tag in word.tags if tag in _UPRIGHT), "")
    if level and (upright or clause.verb in ("ascend", "descend") or tags & {"deeper", "u", "d"}):
        return upright or ("up" if clause.verb == "ascend" or "u" in tags else "down")
    if (
        tags & {"back", "came"}
        or {"out", "room"} <= tags
        or clause.verb in ("return", "backtrack", "retrace", "leave", "exit")
    ):
        return "back"
    if "@stairs" in tags:
        return "up" if clause.verb in ("climb", "mount") else "stairs"
    if scene.here and place.words and place.tags & {"@door", "@way"}:
        shut = "@door" in place.tags
        fitting = [name for name, seen in scene.here.unexplored().items() if (seen.kind != "arch") == shut]
        return fitting[0] if len(fitting) == 1 else ""
    return ""


@slot
def creep(clause: Clause, scene: Surroundings) -> str:
    """To hide behind a door is not to go through it."""
    staying = clause.verb in ("hide", "lurk", "conceal") or clause.tags & {"behind", "beside"}
    return "" if staying else door(clause, scene)


@slot
def shut(clause: Clause, scene: Surroundings) -> str:
    if "open" in clause.tags or clause.verb == "prop":
        return "open"
    if clause.tags & {"shut", "closed"} or clause.verb in _BARRING:
        return "shut"
    open_now = scene.here and (seen := scene.here.exits.get(door(clause, scene))) and seen.state in PASSABLE
    return "shut" if open_now and "behind" in clause.tags else ""


@slot
def thing(clause: Clause, scene: Surroundings) -> str:
    """A feature of the room, or else whatever is named."""
    if (phrase := phrase_of(clause, "@feature")) and (
        found := nearest(tags_of(phrase.words), (f.name for f in scene.features))
    ):
        return found[0]
    # The paper, in "uncork the bottle and read the paper", belongs to the bottle.
    before = tags_of(word for word in clause.earlier if "@feature" in word.tags)
    if "@writing" in clause.tags and (found := nearest(before, (f.name for f in scene.features))):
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
        if kind in phrase.tags and phrase.tags & _GENERIC and len(fitting) == 1:
            return fitting[0]
    return as_typed(phrase.core if scene.here else phrase.words)


@slot
def ground(clause: Clause, scene: Surroundings) -> str:
    return "rock" if clause.tags & {"rock", "stone", "wall", "pickaxe"} else ""
