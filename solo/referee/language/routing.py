"""Where each deed of a sentence goes: to a rule of the game, to a thing or a ruling, or into the journal."""

from dataclasses import replace

from solo.core.intent import Intent
from solo.referee.gear.ground import lying_here
from solo.referee.language.clauses import Clause
from solo.referee.language.colour import (
    is_a_gesture,
    is_followed,
    is_idle,
    is_mentioned,
    is_vague,
    lacks_the_means,
)
from solo.referee.language.lexicon import VERBLESS, WHOLE, lexicon
from solo.referee.language.meanings import Meaning, meaning
from solo.referee.language.noun_phrases import Phrase
from solo.referee.language.recall import last_deed
from solo.referee.language.slots.picking import attempt
from solo.referee.language.surroundings import Surroundings
from solo.referee.language.trying import handling, look_up
from solo.referee.language.understanding import ReadClause, is_transitive
from solo.referee.things.attempts import kind_of_answer, works_on_scenery
from solo.referee.things.catalogue import word_list
from solo.referee.things.deeds import Deed, Responding
from solo.referee.things.moving import how_many
from solo.words import folded

_LISTED = {"@feature", "@door", "@way", "@compass", "@carried"}  # these have commands of their own
# These know less of scenery.
_BLUNT = ("search", "loot", "take", "open", "listen", "use", "look", "drink", "touch")
_NOTHING = Meaning([])
_BLOWS = ("attack", "shoot", "charge", "heavy")
_A_FOE = {"@foe", "@it", "@limb"}
_NEVER_TRIED = (
    "talk",
    "withdraw",
    "charge",
    "go",
    "shoot",
)  # where these come to nothing, it was talk or footwork
_REPEATED_BY_ALL = ("wait", "round", "travel", "unlock")  # any other deed that can be done again takes --as


def _repeated(deed: ReadClause, scene: Surroundings) -> Meaning:
    """ "Try again", or "Hild has a go"."""
    if not (line := last_deed(scene)).startswith("/"):
        return Meaning([])
    last = scene.game.read(line)
    if not (scene.game.takes(last.verb, "--as") or last.verb in _REPEATED_BY_ALL):
        return Meaning([])
    manner = {name: value for name, value in last.manner.items() if name not in ("dice", "wait")}
    return Meaning([replace(last, actor=deed.clause.subject.name or last.actor, manner=manner)])


def _is_scenery(handled: Deed, clause: Clause, scene: Surroundings) -> bool:
    """Whether its object is something that the text mentions, and that has no command of its own."""
    thing, listed = handled.thing, {feature.name for feature in scene.features}
    if not thing or thing.said in listed:
        return False
    if handled.verb == "take" and "@lying" not in clause.tags:
        return is_mentioned(thing) or thing.source == "prose"
    return is_mentioned(thing) and clause.tags.isdisjoint(_LISTED)


def _with_no_command(deed: ReadClause, handled: Deed, tried: Meaning, scene: Surroundings) -> Meaning:
    game, clause = scene.game, deed.clause
    idle = deed.action.verb in _NEVER_TRIED or is_a_gesture(deed, handled) or is_idle(clause, handled)
    if idle or kind_of_answer(game, handled) == "colour":
        return _NOTHING
    # Above ground, a line that was only telling the story isn't turned down.
    story = not (clause.trying or game.underground or lacks_the_means(handled))
    return _NOTHING if story and scene.refusal(tried.intents[0]) else tried


def _a_glance(clause: Clause, handled: Deed, meant: Meaning, scene: Surroundings) -> Meaning:
    """A look at what the referee can't find: down a way, it is a look round; at someone, it is colour."""
    first = next(iter(clause.phrases), Phrase())
    if first.preposition != "at" and (
        first.tags & {"@way", "@room", "side", "edge"} or "down" in clause.tags
    ):
        return Meaning([Intent("look")])
    mistaken = scene.game.underground and folded(handled.missing).startswith("the ")
    return meant if mistaken or clause.trying else _NOTHING


def _if_refused(
    deed: ReadClause, meant: Meaning, handled: Deed, tried: Meaning, scene: Surroundings
) -> Meaning:
    """A command that knows of no such thing gives the deed to the rules for things."""
    action, clause = deed
    # A way out has rules of its own, and their refusals stand.
    doubted = action.handles and not meant.question and clause.tags.isdisjoint({"@door", "@lock", "@compass"})
    if not (meant.unknown or doubted):
        return meant
    unseen = action.verb in ("look", "examine") and not (scene.game.underground or handled.thing)
    if unseen and (target := meant.intents[0].target) and not scene.things.find(target):
        return _a_glance(clause, handled, meant, scene)
    kind = "colour" if handled.missing or handled.figurative else kind_of_answer(scene.game, handled)
    worn = handled.thing is not None and handled.thing.source == "worn"
    footwork = action.verb == "go" and not is_transitive(clause) and kind != "ruling"
    if (
        kind != "colour"
        and not footwork
        and (kind != "ruling" or clause.trying or meant.unknown or scene.foes)
    ):
        instead = _NOTHING if scene.game.in_town and is_idle(clause, handled) else tried
    elif action.verb == "look":
        instead = _a_glance(clause, handled, meant, scene)
    elif (meant.unknown and is_followed(clause)) or (action.verb.endswith("equip") and worn):
        instead = _NOTHING  # boots, and the coins of "I take two coins and…", are in no pack
    elif is_vague(clause) and not scene.foes and not (clause.trying and action.verb == "examine"):
        instead = _NOTHING  # there is no use in saying that no "it" is here
    else:
        return meant
    return instead if meant.unknown or scene.refusal(meant.intents[0]) else meant


def _is_for_the_thing(deed: ReadClause, meant: Meaning, handled: Deed, scene: Surroundings) -> bool:
    """ "Sift the ash" is done to the ash, and is no search of the room; "rub out the chalk" is no gesture."""
    command = meant.intents[0].verb if meant.intents else ""
    if command == "examine" and handled.verb == "read" and handled.thing:
        return handled.thing.source == "prose" or not meant.intents[0].target
    if command not in ("", *_BLUNT) or deed.action.verb == "talk" or "@feature" in deed.clause.tags:
        return False
    if command == "look" and (handled.verb == "examine" or not meant.intents[0].target):
        return False
    if not works_on_scenery(scene.game, handled) or (command == "loot" and lying_here(scene.game)):
        return False
    if handled.verb == "take" and handled.thing and how_many(handled, handled.thing) > 1:
        return True
    if command == "take":
        return meant.unknown and (handled.verb != "take" or not handled.thing or not handled.thing.listed)
    return bool(command) or scene.game.underground or deed.clause.verb not in word_list("gestures")


def _by_its_command(deed: ReadClause, handled: Deed, tried: Meaning, scene: Surroundings) -> Meaning | None:
    """For scenery: /take and /examine do what a /try would, and a general command gives way to its rule."""
    thing, (action, clause) = handled.thing, deed
    assert thing
    simply = not (handled.tool or handled.other or is_a_gesture(deed, handled) or is_idle(clause, handled))
    if (
        simply
        and handled.verb == "take"
        and how_many(handled, thing) == 1
        and action.verb in ("", "take")
        and not scene.foes
    ):
        taking = Intent("take", thing.said, handled.intent.actor)
        return Meaning([taking]) if scene.game.underground or not scene.refusal(taking) else _NOTHING
    if simply and handled.verb == "examine" and action.general:
        return Meaning([Intent("examine", thing.said, handled.intent.actor)])
    struck = action.verb in ("attack", "shoot") and not thing.foe and clause.tags.isdisjoint(_A_FOE)
    return tried if (action.general or struck) and kind_of_answer(scene.game, handled) != "colour" else None


def _or_bought(meant: Meaning, clause: Clause, scene: Surroundings) -> Meaning:
    """In town, to take a ware that isn't lying there may be to buy it: "I'll take it"."""
    if not (
        meant.unknown and meant.intents[0].verb == "take" and scene.game.in_town and "@ware" in clause.tags
    ):
        return meant
    return Meaning(
        [replace(meant.intents[0], verb="buy"), *meant.intents], "Buy it, or just add it to the pack?"
    )


def _first_blow(clause: Clause, meant: Meaning) -> Meaning:
    """A fight starts only on plain words. To take aim is a threat, and anything between is asked about."""
    groups = lexicon().groups
    if clause.verb in groups["menace"]:
        return _NOTHING
    plain = clause.verb in groups["strike"] | groups["throw"] | groups["assail"]
    return meant if plain or meant.question else Meaning(meant.intents, "That starts a fight. Go ahead?")


def route(deed: ReadClause, scene: Surroundings) -> Meaning:
    game, (action, clause), actor = scene.game, deed, deed.clause.subject.name
    meant = _repeated(deed, scene) if action.verb == "do" else meaning(deed, scene)
    if "meeting" in scene.state and action.verb in _BLOWS and meant.intents:
        meant = _first_blow(clause, meant)
    handless = clause.verb in (VERBLESS, WHOLE, *lexicon().lists["sayings"])
    if handless or not any(actor in ("", member.name) for member in scene.party):
        return meant
    handled = look_up(scene, handling(deed, actor, trying=clause.trying))
    tried = Meaning([Intent("try", attempt(clause, scene), actor)])
    # To throw one's weight at a door is to throw nothing, and to hold one's attack there is not to hold it.
    idiom = action.verb in ("force", "guard") and not (handled.thing or handled.tool)
    if not idiom and game.emit(Responding(handled), "puzzles").responses:
        return tried
    if action.verb == "listen" and "@door-part" in clause.tags and meant.intents:
        return meant
    if _is_scenery(handled, clause, scene) and (own := _by_its_command(deed, handled, tried, scene)):
        return own
    if _is_for_the_thing(deed, meant, handled, scene):
        return tried
    if meant.intents:
        return _or_bought(_if_refused(deed, meant, handled, tried, scene), clause, scene)
    return _with_no_command(deed, handled, tried, scene)
