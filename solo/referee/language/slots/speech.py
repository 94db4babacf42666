"""Slots for a line addressed to someone: who hears it, what it is about, and what it is meant to do."""

import re
from dataclasses import replace

from solo.referee.language.clauses import Clause
from solo.referee.language.lexicon import lexicon
from solo.referee.language.names import head
from solo.referee.language.noun_phrases import Phrase, phrases
from solo.referee.language.predicates import HEARERS
from solo.referee.language.recall import last_person
from solo.referee.language.slots.picking import NotMeant, count_of, slot
from solo.referee.language.surroundings import Surroundings
from solo.referee.language.tokens import PAUSES, SPEECH, Word, as_typed, tags_of, tokens

_LEADING_UP = {
    "about",
    "for",
    "of",
    "if",
    "whether",
    "that",
    "after",
    "to",
    "with",
    "on",
    "regarding",
    *PAUSES,
}
_QUESTIONS = {"what", "where", "who", "when", "why", "how", "which", "whether", "if", "about"}
_GIVEN = {"@coins", "@carried", "@food", "@treasure", "@mount", "@drink"}
_DOES = dict.fromkeys(("look", "search", "find"), "ask")
_DOES |= {
    "watch": "read",
    "study": "read",
    "slip": "bribe",
    "introduce": "greet",
    "visit": "greet",
    "meet": "greet",
    "see": "greet",
    "buy": "offer",
    "stand": "offer",
}
_PRETENDING = ("lie", "bluff", "fib", "pretend")
_PROFFER = re.compile(
    r"(?i)\b((about|take|have|like|want|will|would) (this|these|it)|instead|for you|yours)\b"
)
_LONGEST_NAME = 4


def _quotation(clause: Clause) -> str:
    return " ".join(word.typed for word in clause.sentence if word.text == SPEECH)


def _can_hear(word: Word) -> bool:
    return bool(word.tags & HEARERS) and not word.owner and word.text not in ("one", "thing", "lot")


def _addressed(clause: Clause) -> list[Word]:
    """The words of the clause that name the hearer. They run on into what is said: "ask Orla how…"."""
    saying = clause.verb in lexicon().lists["sayings"]
    for n, phrase in enumerate(clause.phrases):
        if phrase.preposition not in (("to", "at") if saying else ("", "to", "with", "at", "from")):
            continue
        if (
            phrase.preposition == "to"
            and phrase.words[0].verb
            and not phrase.words[0].tags & {"@name", "@person"}
        ):
            break  # "threaten to kill them"
        words = phrase.words[: _LONGEST_NAME + 1]
        stop = next((n for n, w in enumerate(words) if w.text in _QUESTIONS or w.among("we", "finite")), None)
        words = words[:stop]
        last = next((n for n, word in enumerate(words) if _can_hear(word)), None)
        if not n and words and words[0].text in ("one", "some") and last is not None:  # "one of the guards"
            return words[last : last + 1]
        if last is not None and (not n or phrase.preposition):
            while words[last + 1 :] and words[last + 1].tags & {"@name", "@person", "@foe"}:
                if not words[last].noun or "@it" in words[last].tags or words[last + 1].owner:
                    break
                last += 1
            return words[: last + 1]
        # Anyone at all can be spoken with: "talk to the tax collector".
        if (
            not n
            and words
            and clause.verb in (*lexicon().groups["talk"], "ask")
            and words[0].among("determiners", "possessives")
        ):
            return words if not words[-1].noun or "@building" in words[-1].tags else []
    return []


def _faced(clause: Clause, scene: Surroundings) -> list[Word]:
    """Whoever is turned to earlier in the line, or is named in the quotation: "Orla, where is he?"."""
    called = [
        phrases(words[:3]) for words in [tokens(_quotation(clause), scene)] if "," in tags_of(words[:4])
    ]
    named_after = phrases([*clause.words, *clause.tail]) if clause.verb in ("threaten", "offer") else []
    for phrase in (*named_after, *reversed(phrases(clause.earlier)), *(called[0][:1] if called else [])):
        if named := [word for word in phrase.words if word.tags & {"@person", "@foe", "@companion"}]:
            return [replace(word, typed=word.typed.removesuffix("'s")) for word in named]
        if phrase.preposition == "to" and phrase.tags & {"@member", "group", "party", "others"}:
            raise NotMeant
    return []


def _sues(clause: Clause, scene: Surroundings) -> bool:
    """Whether what is shouted in a fight looks for an answer."""
    quotation = _quotation(clause)
    said = tags_of(tokens(quotation, scene) if quotation else [*clause.words, *clause.tail])
    return quotation.endswith("?") or not said.isdisjoint(lexicon().lists["terms"])


@slot
def hearer(clause: Clause, scene: Surroundings) -> str:
    first = next(iter(clause.phrases), Phrase())
    ours = first.tags & {"@member", "@self", "group", "party", "everyone", "others", "rest"}
    if ours and "@companion" not in first.tags and clause.verb != "introduce":
        raise NotMeant
    seeks = clause.verb in ("look", "search") or (clause.verb == "find" and "out" in clause.tags)
    if seeks and first.preposition == "for" and {"@name", "@person"} <= first.tags:
        return as_typed(first.core)
    if (clause.tags & {"around", "round"} and clause.verb == "ask") or seeks:
        return "around"
    words = _addressed(clause)
    if not words or "@it" in words[-1].tags:
        words = _faced(clause, scene)
        # "Easy, boy" and "Thank you, captain" bring no one new into a conversation.
        title = (
            not clause.earlier and _quotation(clause) and tags_of(words).isdisjoint({"@name", "@companion"})
        )
        words = (
            [] if title and (scene.foes or "speaker" in next((c.data for c in scene.recent), {})) else words
        )
    tags = tags_of(words)
    if clause.verb in lexicon().lists["sayings"] and not (words or _quotation(clause) or _content(clause)):
        raise NotMeant  # only a noise
    if "fight" in scene.state and clause.verb in lexicon().lists["sayings"] and not _sues(clause, scene):
        raise NotMeant  # a war cry doesn't cost the round
    if scene.foes and "@companion" not in tags and ("@person" not in tags or "@foe" in tags):
        one = [foe for foe in scene.foes if "@name" in tags and head(foe.name) in tags]
        return scene.game.noun(*(one or scene.foes)).name
    if words:
        return as_typed(word for word in words if word.text not in ("a", "an", "this", "that"))
    if scene.captives:
        return "the prisoner"
    if name := last_person(scene):
        return name
    raise NotMeant


def _content(clause: Clause) -> list[Word]:
    named = {word.at for word in _addressed(clause)}
    words = [w for w in (*clause.words, *clause.tail) if w.at not in named and w.text != SPEECH]
    while words and (
        words[0].text in _LEADING_UP
        or words[0].adverb
        or words[0].text in ("at", "up", "out", "more", "around", "round")
    ):
        words = words[1:]
    while words and (words[-1].text in _LEADING_UP or words[-1].among("joints")):
        if [word.text for word in words[-2:]] == ["going", "on"]:
            break
        words = words[:-1]
    return words


@slot
def topic(clause: Clause, scene: Surroundings) -> str:
    if clause.verb in ("look", "search") and hearer(clause, scene) != "around":
        return ""
    words = _quotation(clause).rstrip(".!?") or as_typed(_content(clause))
    return f"about {words}" if words else ""


@slot
def said(clause: Clause, scene: Surroundings) -> str:
    return _quotation(clause) or as_typed([Word("", clause.verb, set()), *clause.words, *clause.tail])


def _held_out(clause: Clause) -> list[Phrase]:
    """What is shown before the words that offer it: I hold up a ring. "Will this do?"."""
    shown = phrases(clause.earlier) if _PROFFER.search(_quotation(clause)) else []
    return [phrase for phrase in shown if phrase.tags & _GIVEN][-1:]


@slot
def act(clause: Clause, scene: Surroundings) -> str:
    """The verb says most of it. Some words of what is said tell more: "ask her to join us" is recruiting."""
    quotation = _quotation(clause)
    content = tokens(quotation, scene) if quotation else [*clause.words, *clause.tail]
    tags, plain = (
        tags_of(content),
        lexicon().acts.get(clause.verb, "offer" if clause.verb in ("give", "hand") else "tell"),
    )
    if (
        clause.verb not in lexicon().acts and scene.captives and not quotation
    ):  # "let him go", "bring him back"
        return (
            "release"
            if clause.verb == "let"
            else "guide"
            if tags & {"guide", "lead", "show", "ahead"}
            else "arrest"
        )
    if _held_out(clause):
        return "offer"
    if clause.verb == "find" and "out" not in clause.tags:
        return "greet"
    if clause.verb in ("look", "search") and hearer(clause, scene) != "around":
        return "greet"
    if clause.verb == "talk" and tags & {"into", "round", "down"} and scene.foes:
        return "persuade"
    if clause.verb in _DOES:
        return _DOES[clause.verb]
    if "half" in tags and tags & {"now", "front"} and plain == "ask":
        return "haggle"
    if plain == "tell" and any(word.verb in _PRETENDING for word in clause.earlier):  # "I lie and say"
        return "lie"
    if plain == "offer" and "help" in tags and not scene.foes:
        return "help"
    if plain not in ("ask", "tell", "greet", "offer", "persuade"):
        return plain
    after = [word for word in content if word.at > max((w.at for w in _addressed(clause)), default=-1)]
    opening = next((word.text for word in (content if quotation else after)), "")
    asks = "?" in quotation or (opening in _QUESTIONS and plain != "tell")
    if not asks or (quotation and opening not in _QUESTIONS):
        for name, words in lexicon().cues.items():
            if tags & words:
                return name
    if asks:
        return "ask"
    if opening == "to" and plain in ("ask", "tell") and not quotation:
        return "persuade"
    described = after and (
        after[0].tense == "ing" or opening in ("in", "at", "by", "behind", "near", "outside")
    )
    return "ask" if plain == "greet" and _content(clause) and not described else plain


@slot
def offered(clause: Clause, scene: Surroundings) -> str:
    """What is held out, if the party has any such thing."""
    if lexicon().acts.get(clause.verb, "offer") not in ("offer", "bribe", "borrow") and not _held_out(clause):
        return ""
    for phrase in _held_out(clause) or clause.phrases:
        if phrase.tags & _GIVEN and (phrase.preposition != "for" or "@coins" in phrase.tags):
            count = count_of(phrase.words)
            if "@coins" in phrase.tags:
                return f"{count} coins" if count else ""
            things = [word for word in phrase.core if word.number is None and not word.tags & HEARERS]
            things = [word for word in phrase.words if word.tags & _GIVEN] if _held_out(clause) else things
            named = max((n for n, word in enumerate(things) if word.tags & _GIVEN), default=0)
            return f"{count or ''} {as_typed(things[: named + 1])}"
    return ""
