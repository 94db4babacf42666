"""Cutting a sentence into clauses, and finding in each who does what, and whether it is really done."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from solo.referee.actions.lexicon import VERBLESS, Tense, lexicon
from solo.referee.actions.phrases import Phrase, phrases
from solo.referee.actions.scene import Scene
from solo.referee.actions.subjects import Subject, read_subject
from solo.referee.actions.tokens import PAUSES, SPEECH, STOPS, Word, run_at

# done: it is declared. mooted: wished, asked or put off. denied: negated. told: it is someone else's, or past.
Mood = Literal["done", "mooted", "denied", "told"]
# A purpose is "to pick the lock"; a participle, "holding the torch high".
Role = Literal["main", "purpose", "participle"]

_ENQUIRIES = {"see", "check", "ask", "hear", "listen", "test", "tell", "find", "learn", "look"}
_NOTHING = {"no", "nothing", "nobody", "none", "neither", "not"}
_AND = Word("and", "and", {"and"})


@dataclass
class Clause:
    verb: str = ""
    words: list[Word] = field(default_factory=list)  # those after the verb
    subject: Subject = field(default_factory=Subject)
    mood: Mood = "done"
    role: Role = "main"
    tense: Tense = "base"
    whole: list[Word] = field(default_factory=list)
    earlier: list[Word] = field(default_factory=list)  # all that the line says before it

    @cached_property
    def phrases(self) -> list[Phrase]:
        return [phrase for phrase in phrases(self.words) if not phrase.incidental]

    @cached_property
    def tags(self) -> set[str]:
        return set[str]().union(*(word.tags for word in self.words))


@dataclass
class _Stretch:
    """The words between two joints."""

    joint: str = ""
    words: list[Word] = field(default_factory=list)
    aside: bool = False


def _opens_an_aside(words: list[Word], at: int, current: _Stretch) -> int:
    length = run_at(words, at, "asides") if not words[at].verb or words[at].text == "having" else 0
    if not length or (at and words[at - 1].among("determiners", "copulas")):
        return 0
    if not current.words or length > 1 or words[at].text in ("without", "because", "which", "who"):
        return length
    ahead = words[at + 1 : at + 5]
    return int(
        any(w.finite or w.tense == "ing" or w.among("they") or w.text in ("i", "we", "if") for w in ahead)
    )


def _starts_afresh(words: list[Word], at: int, current: _Stretch) -> bool:
    """Whether the main clause begins here, where a comma might have been: "With my crowbar I force it"."""
    if not current.words or not (
        current.aside or current.words[0].among("prepositions") or current.words[0].tense == "ing"
    ):
        return False
    follows = at + 1 < len(words) and bool(words[at + 1].verb) and words[at + 1].tense != "ing"
    subject = words[at].text in ("i", "we") or ("@member" in words[at].tags and follows)
    return subject and words[at - 1].text not in ("if", "that", "what", "way")


def _stretches(words: list[Word]) -> tuple[list[_Stretch], bool]:
    """One sentence's stretches, and whether it hangs on a condition."""
    found, at, conditional = [_Stretch()], 0, False
    while at < len(words):
        word, current = words[at], found[-1]
        length = _opens_an_aside(words, at, current)
        tries = (
            word.text == "and"
            and at > 0
            and (run_at(words, at - 1, "leads") > 1 or words[at - 1].text == "ahead")
        )
        if length:
            found.append(_Stretch(word.text, aside=True))
        elif word.text in PAUSES or word.text == SPEECH or (word.among("joints") and not tries):
            if current.words:
                found.append(_Stretch(word.text))
            else:
                current.joint = word.text if word.text not in PAUSES else current.joint
        elif word.among("conditions") and not (
            current.aside or any(w.verb in _ENQUIRIES for w in current.words[-3:])
        ):
            conditional |= not at or words[at - 1].text != "even"
            found.append(_Stretch(word.text, aside=True))
        elif (
            len(found) <= 2
            and not (len(found) == 2 and found[0].words)
            and _starts_afresh(words, at, current)
        ):
            found.append(_Stretch(",", [word]))
        else:
            current.words.append(word)
        at += length or 1
    return [stretch for stretch in found if stretch.words], conditional


def _next_verb(words: list[Word], at: int) -> Word | None:
    following = (word for word in words[at:] if not word.adverb and word.text != "not")
    return word if (word := next(following, None)) and word.verb else None


def _lead(words: list[Word], at: int, clause: Clause) -> int:
    """How many words here only lead up to the verb: "tries to", "is", "keeps on"."""
    word = words[at]
    if word.adverb or (word.text in ("all", "both", "each") and at + 1 < len(words)):
        return 1
    wish = run_at(words, at, "wishes")
    if wish and clause.subject.speaking and word.tense == "base" and _next_verb(words, at + wish):
        return wish
    for name, mood in (("negations", "denied"), ("hedges", "mooted"), ("later", "mooted")):
        if length := run_at(words, at, name):
            clause.mood = "denied" if "denied" in (mood, clause.mood) else "mooted"
            return length
    if word.among("copulas") or word.verb == "have":
        verb = _next_verb(words, at + 1)
        if verb and verb.tense == "ing" and word.verb != "have":
            return 1
        if word.verb != "have" or (verb and verb.tense == "past" and verb.text != "shot"):
            ahead = run_at(words, at + 1, "hedges") or (verb and verb.text == "gonna")
            clause.mood = (
                clause.mood
                if ahead
                else "denied"
                if _NOTHING & {w.text for w in words[at : at + 2]}
                else "told"
            )
            return 1
    for name, tense in (("leads", "base"), ("leads_to_gerund", "ing")):
        length = run_at(words, at, name)
        if length and (verb := _next_verb(words, at + length)) and verb.tense == tense:
            # "Go back" and "go to bed" are verbs and their objects.
            plain = verb.among("particles") and not (
                verb.text in ("open", "close", "shut") or words[at + length - 1].text in ("to", "will")
            )
            if not plain and not (
                word.verb in ("go", "get", "move") and verb.text in ("bed", "work", "town")
            ):
                return length
    return 0


def _deed_for_a_noun(clause: Clause) -> Clause:
    """ "Give the door a kick" is "kick the door"."""
    if clause.verb not in lexicon().lists["light_verbs"]:
        return clause
    for phrase in phrases(clause.words):
        deed = next((lexicon().deeds[tag] for tag in phrase.words[-1].tags if tag in lexicon().deeds), "")
        cut = next((n for n, word in enumerate(phrase.words) if word.text == "of"), 0)
        if cut and not deed:
            deed = lexicon().deeds.get(phrase.words[cut - 1].text, "")
        taken = phrase.words[: cut + 1] if cut else phrase.words
        indefinite = phrase.words[0].text in ("a", "an", "another", "some", "one") or deed == "examine"
        if deed and indefinite and not phrase.preposition:
            manner = [word for word in taken if word.text in ("closer", "close", "good")]
            rest = [word for word in clause.words if not any(word is other for other in taken)]
            extra = [replace(word, text="closely", tags={"closely"}) for word in manner[:1]]
            return replace(clause, verb=deed, words=[*rest, *extra])
    return clause


def _predicate(words: list[Word], clause: Clause, scene: Scene) -> Clause:
    """Finds the verb among the words after the subject."""
    at = 0
    while at < len(words) and (length := _lead(words, at, clause)):
        clause.tense = words[at].tense if words[at].verb and clause.tense == "base" else clause.tense
        at += length
    if at >= len(words):
        return clause
    word, rest = words[at], words[at + 1 :]
    if word.verb in lexicon().lists["orders"] and (ordered := read_subject(rest, scene)):
        subject, deed = ordered[0], rest[ordered[1] :]
        deed = deed[1:] if deed and deed[0].text == "to" else deed
        if (
            subject.ours
            and (verb := _next_verb(deed, 0))
            and verb.tense == "base"
            and not verb.among("particles")
        ):
            return _predicate(deed, replace(clause, subject=subject), scene)
    if "@spell" in word.tags and word.verb not in lexicon().rules:
        return replace(clause, verb="cast", words=words[at:])
    clause = replace(
        clause, verb=word.verb or word.text, words=rest, tense=word.tense if not at else clause.tense
    )
    objects = [w for w in rest if not w.adverb and not w.among("particles", "prepositions")]
    if objects and objects[0].text in _NOTHING and word.verb != "do":
        clause.mood = "denied"
    elif (
        any(run_at(rest, n, "later") for n in range(len(rest))) and not {"until", "till", "for"} & clause.tags
    ):
        clause.mood = "mooted" if clause.mood == "done" else clause.mood
    return _deed_for_a_noun(clause)


def _with_purposes(clause: Clause, scene: Scene) -> list[Clause]:
    """The clause, then what it is done in order to do, or what is only thought of."""
    words, musing = clause.words, clause.verb in lexicon().lists["musings"]
    for at, word in enumerate(words[:-1]):
        verb, after = _next_verb(words, at + 1), words[at + 2 : at + 3]
        if word.text in ("to", "by") and verb and verb.tense == ("base" if word.text == "to" else "ing"):
            bare = (
                all(w.among("particles") for w in words[:at]) and clause.verb not in lexicon().groups["walk"]
            )
            if not verb.noun or bare or (after and after[0].among("determiners", "possessives")):
                mood: Mood = "mooted" if musing and clause.mood == "done" else clause.mood
                aim = Clause(
                    subject=clause.subject, mood=mood, role="purpose", earlier=[*clause.earlier, *words[:at]]
                )
                aim = _predicate(words[at + 1 :], aim, scene)
                return [replace(clause, words=words[:at]), *_with_purposes(aim, scene)]
    return [clause]


def _states_something(words: list[Word]) -> bool:
    return any(word.finite for word in words[1:]) or words[0].among("dummies")


def _is_a_mention(words: list[Word]) -> bool:
    """Whether an opening verb is really a noun: "Sleep comes slowly", "Running away is no use"."""
    for n, word in enumerate(words[1:], 1):
        if word.among("dummies", "conditions", "they") or word.text in ("i", "we"):
            break
        if word.among("finite") and not (
            words[n - 1].among("determiners", "possessives")
            or word.text in ("can", "will", "costs", "remains", "sounds", "ends")
        ):
            return True
    follows = words[1] if len(words) > 2 else None
    return bool(
        follows
        and follows.finite
        and follows.tense == "s"
        and words[2].text != "for"
        and "@weather" in words[0].tags | {"@weather" * ("@flame" in words[0].tags)}
    )


def _continues(stretch: _Stretch, last: Clause | None) -> bool:
    """Whether these words only add to the clause before: "…and three torches", "…, heavy door"."""
    words = stretch.words
    if last is None or stretch.joint not in ("and", ",", "plus", "or") or _states_something(words):
        return False
    if all(word.adverb or word.among("particles") for word in words) and not words[0].verb:
        return True
    goods = last.verb in ("buy", "purchase", "sell", "take", "grab", "drop", "get", "pick")
    if (
        goods
        and all(word.noun or word.number for word in words)
        and words[-1].tags & {"@item", "@coins"}
        and "@it" not in words[-1].tags
    ):
        return True
    start = next((word for word in words if not word.adverb), words[0])
    if start.verb and start.tense == "s" and start.noun and len(words) == 1:
        return (
            bool(last.words)
            and last.words[-1].noun
            and last.words[-1].text.endswith("s")
            and last.tense != "s"
        )
    unknown_verb = (
        len(words) > 1
        and words[1].among("determiners", "possessives")
        and not start.among("prepositions", "particles", "determiners")
    )
    return not start.verb and not unknown_verb and not start.among("negations", "hedges", "copulas", "later")


class _Reader:
    """Reads stretch after stretch, carrying the subject and the mood from one to the next."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.clauses: list[Clause] = []
        self.seen: list[Word] = []
        self.subject = Subject()
        self.waiting: Subject | None = None  # named, with no verb yet: "Brand and…", "Hild, …"

    def read(self, stretch: _Stretch, last: Clause | None) -> Clause | None:
        words = stretch.words
        if named := read_subject(words, self.scene):
            subject, words = named[0], words[named[1] :]
            if (
                not words
                and last
                and stretch.joint == "and"
                and last.words
                and last.words[-1].noun
                and not last.subject.name
            ):
                self.waiting = subject
                return None
            if subject.pronoun and (not self.subject.ours or any(w.text in ("us", "me") for w in words)):
                subject = Subject(ours=False)
            elif subject.pronoun and self.subject.name:
                subject = self.subject
            if self.waiting and stretch.joint == "and" and subject.ours:
                subject = Subject(plural=True, given=True)
            self.subject, self.waiting = subject, None if words else subject
            return (
                _predicate(
                    words, Clause(subject=subject, mood="done" if subject.ours else "told"), self.scene
                )
                if words
                else None
            )
        if _continues(stretch, last) and last and not self.waiting:
            if not any(word.text in _NOTHING for word in words):
                joined = bool(last.words) and last.words[-1].noun and not words[0].among("prepositions")
                self.clauses[-1] = replace(last, words=[*last.words, *[_AND] * joined, *words])
            return None
        return self._without_a_subject(stretch, last)

    def _without_a_subject(self, stretch: _Stretch, last: Clause | None) -> Clause | None:
        words = stretch.words
        start = next((word for word in words if not word.adverb), None)
        if start is None:
            return None
        hedge = run_at(words, words.index(start), "hedges") or start.among("negations", "later", "copulas")
        if hedge:
            # "Maybe we run", "should I open it"
            for at in range(1, min(4, len(words))):
                if named := read_subject(words[at:], self.scene):
                    mood: Mood = "denied" if start.among("negations") else "mooted"
                    return _predicate(words[at + named[1] :], Clause(subject=named[0], mood=mood), self.scene)
        verbal = (
            start.verb
            or hedge
            or "@spell" in start.tags
            or (
                len(words) > 1
                and words[1].among("determiners", "possessives")
                and not start.among("prepositions", "particles", "dummies")
            )
        )
        if not verbal or (not hedge and _is_a_mention(words)):
            if _states_something(words) or verbal:
                self.subject = Subject(ours=False)
            return Clause(VERBLESS, words, mood="told")
        if not self.subject.ours and start.tense == "base" and stretch.joint not in ("and", "or"):
            self.subject = Subject()
        clause = Clause(subject=self.subject, mood="done" if self.subject.ours else "told")
        if last and last.verb != VERBLESS:
            spoken = (
                last.verb in lexicon().lists["sayings"] and stretch.joint in PAUSES and start.tense == "base"
            )
            thought = last.verb in lexicon().lists["musings"] and last.role == "main" and not last.phrases
            if stretch.joint in ("and", "or") and last.mood != "done" and start.tense in ("base", last.tense):
                clause.mood = last.mood
            elif stretch.joint == "then" and last.mood == "mooted":
                clause.mood = "mooted"
            elif spoken or (thought and stretch.joint == ":"):
                clause.mood = "told"
        self.waiting = None
        clause = _predicate(words, clause, self.scene)
        return replace(clause, role="participle") if start.tense == "ing" else clause

    def sentence(self, words: list[Word], *, asked: bool) -> None:
        (stretches, conditional), first = _stretches(words), len(self.clauses)
        for stretch in stretches:
            last = self.clauses[-1] if len(self.clauses) > first else None
            if stretch.aside:
                self.clauses.append(Clause(VERBLESS, stretch.words, mood="told"))
            elif clause := self.read(stretch, last):
                self.clauses.append(replace(clause, whole=stretch.words, earlier=list(self.seen)))
            self.seen += stretch.words
        either = any(
            s.joint == "or" and _next_verb(s.words, bool(read_subject(s.words, self.scene)))
            for s in stretches
        )
        for clause in self.clauses[first:]:
            if clause.mood == "done" and (conditional or asked or either):
                clause.mood = "mooted"
            if clause.role == "participle" and not clause.subject.given:
                clause.subject, clause.mood = self.subject, clause.mood if self.subject.ours else "told"


def clauses(words: list[Word], scene: Scene) -> list[Clause]:
    reader, start = _Reader(scene), 0
    for at, word in enumerate([*words, Word(".", ".", set())]):
        if word.text in STOPS:
            reader.sentence(words[start:at], asked=word.text == "?")
            start = at + 1
    return [part for clause in reader.clauses for part in _with_purposes(clause, scene)]
