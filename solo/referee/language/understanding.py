"""What a sentence means: which of its clauses is the deed, and which command that is."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from solo.core.intent import Intent
from solo.referee.language.clauses import Clause
from solo.referee.language.lexicon import ANY_VERB, VERBLESS, WHOLE, Action, lexicon
from solo.referee.language.names import head
from solo.referee.language.patterns import NONE, Pattern, Shape
from solo.referee.language.predicates import NOTHING, is_speech
from solo.referee.language.referents import readings, with_its_pronoun
from solo.referee.language.sentences import clauses
from solo.referee.language.subjects import Subject
from solo.referee.language.surroundings import Surroundings
from solo.referee.language.tokens import PAUSES, SPEECH, STOPS, Word, tags_of, tokens

LONGEST = 600  # characters; more is a passage of writing, and too easy to misread
_LONGEST_VERBLESS = 5
_LONGEST_SET_PHRASE = 10
_JOURNEYS = ("flee", "withdraw", "go", "travel", "town", "leave", "delve", "charge")
_SOLID = {"@spell", "@feature", "@foe", "@item"}
_GOALS = {
    "@compass",
    "@way",
    "@stairs",
    "@door",
    "@room",
    "@site",
    "@home",
    "@surface",
    "@known-room",
    "@wild",
}
_GOALS |= {
    "@place",
    "@shop",
    "@building",
    "away",
    "on",
    "onward",
    "through",
    "for",
    "at",
    "left",
    "right",
    "deeper",
}
_BAIT = {"@food", "@coins", "@treasure", "@pack"}


class ReadClause(NamedTuple):
    """A clause, and the action of the lexicon that fits it best."""

    action: Action
    clause: Clause


NO_RULE = Action([Intent("")])  # for a clause that no pattern fits
COLOUR = Action([Intent("")], slight=True)


@dataclass
class Understanding:
    words: list[Word] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    deeds: list[ReadClause] = field(default_factory=list)  # all that is declared, in order
    mooted: list[ReadClause] = field(default_factory=list)  # what is only thought of

    @property
    def commands(self) -> list[ReadClause]:
        return [deed for deed in self.deeds if deed.action.verb]


def _shape(clause: Clause, scene: Surroundings) -> Shape:
    objects = [phrase for phrase in clause.phrases if not phrase.means]
    if clause.verb in lexicon().groups["with_an_object"]:
        objects = clause.phrases
    direct = [phrase for phrase in objects if not phrase.preposition]
    states = {"we": clause.subject.plural, "quoted": any(word.text == SPEECH for word in clause.sentence)}
    latest = [scene.game.data, *(cell.data for cell in scene.recent[:1])]
    states["talking"] = clause.verb in lexicon().acts and any("speaker" in data for data in latest)
    states["all"] = clause.subject.plural or len(scene.party) == 1
    states |= {"i": not (clause.subject.plural or clause.subject.name), "trying": clause.trying}
    return Shape(
        [word.tags for word in clause.words],
        clause.tags | (tags_of(clause.tail) if is_speech(clause) or clause.verb == "watch" else set()),
        objects[0].tags if objects else NONE,
        direct[0].tags if direct else NONE,
        scene.state | {state for state, holds in states.items() if holds},
    )


def is_transitive(clause: Clause) -> bool:
    """Whether a verb that can mean going is here done to something: "push the slab", not "push on"."""
    direct = bool(clause.phrases) and not clause.phrases[0].preposition
    return direct and clause.verb in lexicon().groups["also_done_to_things"]


def _is_plain(clause: Clause, pattern: Pattern, scene: Surroundings) -> bool:
    """Whether the pattern accounts for the clause: "make for the hills", but not "make swamp shoes"."""
    if clause.verb in (VERBLESS, WHOLE):
        return True
    if clause.verb not in pattern.verbs and is_transitive(clause):
        return False
    # In town, the temple is the town's own; so is the tower, unless a known site is one.
    afield = "temple" not in clause.tags and not clause.tags.isdisjoint(map(head, scene.sites))
    local = "@building" in clause.tags and "@site-name" not in clause.tags and not afield
    if local and "town" in scene.state and clause.verb not in lexicon().groups["look"]:
        return False
    known = _GOALS | {"@foe", "@it", "@fight", "@time", "@night", "@name", "mile", "here", "there"}
    strange = [
        phrase
        for phrase in clause.phrases
        if not (phrase.means or pattern.names(phrase.tags) or phrase.tags & known)
        or (
            not phrase.preposition
            and phrase.core
            and not phrase.core[-1].noun
            and not pattern.names(tags_of(phrase.core))
        )
    ]
    if any(phrase.preposition in ("", "at") for phrase in strange) or len(strange) > 1:
        return False
    # "Go where the steps are" has its goal in the words that hang on it.
    hanging = next((word for word in clause.tail if word.text not in PAUSES), None)
    chasing = hanging is not None and hanging.text == "after" and clause.verb in lexicon().groups["run"]
    return not (chasing or (hanging and hanging.among("questions") and not clause.phrases))


def _best(clause: Clause, scene: Surroundings, verb: str = "") -> ReadClause | None:
    shape, best, most = _shape(clause, scene), None, -1
    # "Search my memory" and "hide her fear" are figures of speech, except to a pattern that names the word.
    objects = [p.tags for p in clause.phrases if not p.preposition and verb != WHOLE]
    figures = [t for t in objects if "@abstract" in t and not t & _SOLID and not is_speech(clause)]
    for pattern, action in lexicon().rules.get(verb or clause.verb, []):
        score = pattern.score(shape) if action.needs in ("", *scene.state) else None
        if score is None or score <= most or (action.verb and not scene.game.knows(action.verb)):
            continue
        if all(pattern.names(tags) for tags in figures) and (
            not action.costly or _is_plain(clause, pattern, scene)
        ):
            best, most = ReadClause(action, clause), score
    return best


def _whatever_the_verb(clause: Clause, scene: Surroundings) -> ReadClause | None:
    idle = lexicon().lists["musings"] | lexicon().lists["sayings"] | lexicon().groups["idle"]
    if clause.mood != "done" or clause.role != "main" or clause.verb in (*idle, VERBLESS, ""):
        return None
    if any(word.among("negations") or word.text in NOTHING for word in clause.words):
        return None
    return _best(clause, scene, ANY_VERB)


def _names_a_way(clause: Clause) -> bool:
    return any(lexicon().nouns.get(tag, set()) & {"@way", "@door", "@stairs"} for tag in clause.tags)


def _match(clause: Clause, scene: Surroundings) -> ReadClause:
    """Of the things that a pronoun might stand for, the first with which the clause is a command."""
    clause = with_its_pronoun(clause, scene)
    meant = [] if is_speech(clause) else readings(clause, scene)
    fits = [deed for one in (*meant, clause) if (deed := _best(one, scene))]
    if clause.verb == "take":  # a curtain that is cut down is no longer the way that it hung in
        fits = [d for d in fits if d.action.verb != "go" or d.clause is clause or _names_a_way(d.clause)]
    found = next((deed for deed in fits if deed.action.verb), next(iter(fits), None))
    if found and meant and found.clause is clause and found.action.verb == "take":
        found = None  # "it" is no item, but may be scenery
    return found or ReadClause(NO_RULE, meant[0] if meant else clause)


def _verbless(words: list[Word], scene: Surroundings) -> ReadClause | None:
    """ "North", "down the stairs", "back to town"."""
    words = [word for word in words if word.text not in (*PAUSES, *STOPS.replace("?", ""))]
    if any(word.verb and one.tags & {"@foe", "@person", "@member"} for one, word in pairwise(words)):
        return None
    small = ("particles", "prepositions")
    plain = all(
        w.noun
        or w.adverb
        or w.among(*small)
        or w.tags & {"the", "next", "inv", "u", "d", "downtime", "@compass"}
        for w in words
    )
    headed = bool(words) and words[0].among(*small) and not any(w.finite or w.among("we") for w in words)
    return (
        _best(Clause(VERBLESS, words), scene)
        if (plain or headed) and 0 < len(words) <= _LONGEST_VERBLESS + headed
        else None
    )


def _opening_way(found: list[Clause], words: list[Word], scene: Surroundings) -> ReadClause | None:
    """The start of "north, then search the room"."""
    opening = found[0].words if found[0].verb == VERBLESS else []
    joint = {word.text for word in words[len(opening) : len(opening) + 2]}
    pointed = opening and (opening[0].among("particles") or "@compass" in opening[0].tags)
    bare = _verbless(opening, scene) if pointed and joint & {"and", "then"} else None
    return bare if bare and bare.action.verb in ("go", "travel") else None


def _last_words(words: list[Word], scene: Surroundings) -> ReadClause | None:
    """The end of "that's enough, back to town"."""
    cuts = [n for n, word in enumerate(words[:-2]) if word.text in (*PAUSES, *STOPS)]
    if not cuts or any(word.among("negations", "conditions", "hedges") for word in words):
        return None
    last = words[cuts[-1] + 1 :]
    return _verbless(last, scene) if last[0].among("particles") else None


def _set_phrase(words: list[Word], found: list[Clause], scene: Surroundings) -> ReadClause | None:
    """ "Down we go", "drinks are on me", "what's for sale?"."""
    words = [word for word in words if word.text not in (*PAUSES, *STOPS)]
    if len(words) > _LONGEST_SET_PHRASE or any(word.among("negations", "conditions") for word in words):
        return None
    subject = next((clause.subject for clause in found if clause.subject.name), Subject())
    if words and words[0].owner and words[0].text in scene.members:  # "Brand's axe bites deep"
        subject = Subject(scene.members[words[0].text].name, given=True)
    edge = Word("$", "", {"$"})
    edged = [edge, *words, edge]
    match = _best(Clause(WHOLE, edged), scene, WHOLE)
    # The slots get the sentence without its "we go", which would run on into a noun phrase.
    nouns = [word for word in words if word.noun or not (word.verb or word.among("we", "finite"))]
    nouns += [word for word in words if word.among("particles") and word not in nouns]
    return match and ReadClause(match.action, Clause(WHOLE, nouns, subject))


def _only_approaches(deed: ReadClause, later: list[Clause]) -> bool:
    """In "I run over and hack at it", the running is no deed of its own."""
    moves = deed.clause.verb in lexicon().groups["walk"] | lexicon().groups["run"] | {"turn", "get"}
    followed = any(clause.mood == "done" and clause.role != "participle" for clause in later)
    return moves and followed and deed.action.verb in _JOURNEYS and not deed.clause.tags & _GOALS


def _says_enough(deed: ReadClause, seeing: ReadClause) -> bool:
    """Whether "…and see if it moves" adds nothing to the deed before it."""
    if seeing.action.verb == "try" and deed.action.verb in ("look", "examine", "wait"):
        return True
    watching = seeing.action.verb in ("", "search", "wait", "look", "try")
    return watching and deed.action is not COLOUR and not deed.action.slight


def _declared(found: list[Clause], scene: Surroundings) -> list[ReadClause]:
    """The deeds, leaving out what only leads up to one."""
    leading = lexicon().groups["leading"] | lexicon().groups["walk"] | lexicon().groups["run"]
    main, beside = list[ReadClause](), list[ReadClause]()
    for n, clause in enumerate(found):
        if clause.mood != "done" or not clause.verb:
            continue
        deed, last = _match(clause, scene), main[-1] if main else None
        if deed.action.verb == "do" and last and last.action.verb and last.clause.subject != clause.subject:
            # "…and Hild does the same"
            main.append(ReadClause(last.action, replace(last.clause, subject=clause.subject, at=clause.at)))
        elif clause.role == "main":
            awaited = clause.verb == "see" and any(_says_enough(earlier, deed) for earlier in main)
            main.append(
                ReadClause(COLOUR, clause) if awaited or _only_approaches(deed, found[n + 1 :]) else deed
            )
        elif clause.role == "participle":
            outweighs = last and last.action.slight and deed.action.verb and not deed.action.slight
            (main if outweighs else beside).append(deed)
        elif last and last.clause.at == found[n - 1].at:
            verb, action = last.clause.verb, last.action
            tool = (
                verb == "use"
                and action.verb in ("", "use", "equip")
                and not last.clause.tags & {"@spell", "@scroll", "@potion"}
            )
            if action.verb:
                gives_way = tool or (action.slight and deed.action.verb and not deed.action.slight)
            else:
                gives_way = verb in leading and bool(deed.action.verb or not last.clause.phrases or tool)
            if gives_way:
                means = [Word("with", "with", {"with"}), *last.clause.words] if tool else []
                main[-1] = deed if deed.action.verb else ReadClause(deed.action, _with(deed.clause, means))
    lone = not any(c.role == "main" and c.mood != "done" and c.verb != VERBLESS for c in found)
    if lone and not any(deed.action.verb for deed in main):
        main += [deed for deed in beside if deed.action.verb or not main]
    if any(deed.action.verb == "flee" for deed in main):
        # Food or coins dropped on the way are part of the flight.
        main = [d for d in main if not (d.clause.verb in lexicon().groups["strew"] and d.clause.tags & _BAIT)]
    return main


def _with(clause: Clause, more: list[Word]) -> Clause:
    return replace(clause, words=[*clause.words, *more])


def _quoted(words: list[Word], scene: Surroundings) -> ReadClause | None:
    """A quotation with no verb of saying."""
    quotes = [word for word in words if word.text == SPEECH]
    return _best(Clause("say", [], earlier=words[: quotes[0].at], sentence=words, at=quotes[0].at), scene)


def understand(sentence: str, scene: Surroundings, *, trying: bool = False) -> Understanding:
    if len(sentence) > LONGEST or not (words := tokens(sentence, scene)):
        return Understanding()
    found, speech = clauses(words, scene), any(word.text == SPEECH for word in words)
    found = [replace(clause, trying=True) for clause in found] if trying else found
    understood = Understanding(words, found, _declared(found, scene))
    if (not understood.commands or words[0].among("particles")) and (bare := _verbless(words, scene)):
        understood.deeds = [bare]
    elif understood.commands and (way := _opening_way(found, words, scene)):
        understood.deeds.insert(0, way)
    if not understood.commands:
        understood.deeds = [
            (deed.action is NO_RULE and _whatever_the_verb(deed.clause, scene)) or deed
            for deed in understood.deeds
        ]
    if not understood.commands:
        whole = (
            _quoted(words, scene) if speech else _set_phrase(words, found, scene) or _last_words(words, scene)
        )
        if whole and not any(clause.verb in lexicon().acts and speech for clause in found):
            understood.deeds = [*understood.deeds, whole] if speech else [whole]
    mooted = [_match(clause, scene) for clause in found if clause.mood == "mooted"]
    understood.mooted = [deed for deed in mooted if deed.action.verb not in ("", "talk", "try")]
    return understood
