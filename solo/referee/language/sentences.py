"""Reading a sentence into clauses, and telling a deed from a mention of one."""

from dataclasses import replace
from itertools import pairwise

from solo.referee.language.clauses import Clause, Mood
from solo.referee.language.lexicon import VERBLESS, lexicon
from solo.referee.language.predicates import NOTHING, is_speech, next_verb, predicate, with_purposes
from solo.referee.language.stretches import Stretch, cut
from solo.referee.language.subjects import Subject, read_subject
from solo.referee.language.surroundings import Surroundings
from solo.referee.language.tokens import PAUSES, SPEECH, STOPS, Word, run_at

_SHOPPING = ("buy", "purchase", "sell", "take", "grab", "drop", "get", "pick", "give", "hand", "pass")
_ASKING = ("can", "could", "do", "does", "should", "would", "might", "may", "shall", "will")
_AND = Word("and", "and", {"and"})


def _states_something(words: list[Word]) -> bool:
    return any(word.finite for word in words[1:]) or words[0].among("dummies")


_BARGAINS = ("offer", "promise", "swear", "vow", "threaten", "propose", "agree", "warn")


def _is_a_mention(words: list[Word]) -> bool:
    """Whether an opening verb is really a noun: "Sleep comes slowly", "Running away is no use"."""
    for n, word in enumerate(words[1:], 1):
        if word.among("dummies", "conditions", "they") or word.text in ("i", "we", "you"):
            break
        if word.among("finite") and not (
            words[n - 1].among("determiners", "possessives")
            or word.text in ("can", "will", "costs", "remains", "sounds", "ends")
        ):
            return True
    if len(words) < 3:
        return False
    if words[1].text in ("can", "will") and words[2].text == "not":
        return True
    # "Light spills in", but not "light torches for everyone".
    elemental = bool(words[0].tags & {"@weather", "@flame"})
    return elemental and words[1].finite and words[1].tense == "s" and words[2].text != "for"


def _continues(stretch: Stretch, last: Clause | None) -> bool:
    """Whether these words only add to the clause before: "…and three torches", "…, heavy door"."""
    words = stretch.words
    if last is None or stretch.joint not in ("and", ",", "plus", "or") or _states_something(words):
        return False
    if all(word.adverb or word.among("particles") for word in words) and not words[0].verb:
        return True
    goods = last.verb in _SHOPPING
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


def _is_colour(stretch: Stretch, last: Clause) -> bool:
    """ "…, sword drawn", "…, heart in mouth"."""
    first, *rest = stretch.words
    if stretch.joint != "," or not rest or first.among("prepositions", "particles") or first.number:
        return False
    posed = rest[-1].tense in ("past", "ing") or rest[-1].among("particles") or rest[-1].text == "first"
    return posed or (last.verb not in _SHOPPING and any(word.among("prepositions") for word in rest))


def _ends_the_speech(stretch: Stretch, speech: Clause, seen: list[Word]) -> bool:
    """ "…and buy a torch" is a new deed after "ask Orla the way", but not after "tell her we will go"."""
    said = [word for word in seen if word.at > speech.at]
    start = next((word for word in stretch.words if not word.adverb and word.text not in ("i", "we")), None)
    if stretch.joint in ("then", "while") and not stretch.aside:
        return True
    if any(word.text == SPEECH for word in speech.sentence):
        return not stretch.aside
    reported = any(word.among("we", "they") or word.text in ("you", "that") for word in said) or not said
    agrees = start is not None and bool(start.verb) and start.tense == speech.tense
    ordered = any(one.text == "to" and other.verb for one, other in pairwise(said))
    plain = speech.tense != "base" or not (reported or ordered)
    return stretch.joint in ("and", "but") and ((agrees and plain) or "@member" in stretch.words[0].tags)


def _hang_tails(found: list[Clause], words: list[Word]) -> None:
    """Gives each clause the words between it and the next deed."""
    starts = [c.whole[0].at for c in found if c.whole and c.mood == "done" and c.role == "main"]
    for clause in found:
        if clause.whole:
            end = max(word.at for word in (*clause.whole, *clause.words))
            stop = min((start for start in starts if start > end), default=words[-1].at + 1)
            clause.tail = [word for word in words if end < word.at < stop]
            while clause.tail and (
                clause.tail[-1].among("joints", "asides") or clause.tail[-1].text in PAUSES
            ):
                clause.tail.pop()


class _Reader:
    """Reads stretch after stretch, carrying the subject and the mood from one to the next."""

    def __init__(self, scene: Surroundings) -> None:
        self.scene = scene
        self.clauses: list[Clause] = []
        self.seen: list[Word] = []
        self.subject = Subject()
        self.waiting: Subject | None = None  # named, with no verb yet: "Brand and…", "Hild, …"

    def read(self, stretch: Stretch, last: Clause | None) -> Clause | None:
        words = stretch.words
        helped = next((n for n, word in enumerate(words[:5]) if word.verb == "help"), None)
        if (
            helped
            and len(words) > helped + 2
            and words[helped + 1].text in ("me", "us")
            and words[helped + 2].verb
        ):
            words = words[helped + 1 :]  # in "the porter helps me force it", the deed is mine
        if named := read_subject(words, self.scene):
            subject, words = named[0], words[named[1] :]
            if stretch.joint == "so" and words[1:] and words[0].text == "can":
                words = words[1:]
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
            named_last = next((word for word in reversed(self.seen) if word.text in self.scene.members), None)
            if subject.pronoun and stretch.joint == "while":  # "Brand covers Hild while she casts"
                other = next(word for word in reversed(self.seen) if "@member" in word.tags)
                subject = Subject(self.scene.members[other.text].name, given=True)
            elif subject.pronoun and (not self.subject.ours or any(w.text in ("us", "me") for w in words)):
                subject = Subject(ours=False)
            elif subject.pronoun and self.subject.name:
                subject = self.subject
            elif subject.pronoun and not subject.plural and named_last and not self.scene.foes:
                subject = Subject(self.scene.members[named_last.text].name, given=True)
            if self.waiting and stretch.joint == "and" and subject.ours:
                subject = Subject(plural=True, given=True)
            self.subject, self.waiting = subject, None if words else subject
            return (
                predicate(words, Clause(subject=subject, mood="done" if subject.ours else "told"), self.scene)
                if words
                else None
            )
        if _continues(stretch, last) and last and not self.waiting:
            if not any(word.text in NOTHING for word in words) and not _is_colour(stretch, last):
                joined = bool(last.words) and last.words[-1].noun and not words[0].among("prepositions")
                self.clauses[-1] = replace(last, words=[*last.words, *([_AND] if joined else []), *words])
            return None
        return self._without_a_subject(stretch, last)

    def _without_a_subject(self, stretch: Stretch, last: Clause | None) -> Clause | None:
        words = stretch.words
        start = next((word for word in words if not word.adverb), None)
        if start is None:
            return None
        hedge = run_at(words, words.index(start), "hedges") or start.among("negations", "later", "copulas")
        if hedge:
            # "Maybe we run", "should I open it"
            for at in range(1, min(4, len(words))):
                if named := read_subject(words[at:], self.scene):
                    leave = start.text == "can" and named[0].speaking  # "…, can I look?"
                    mood: Mood = "denied" if start.among("negations") else "done" if leave else "mooted"
                    clause = Clause(subject=named[0], mood=mood, trying=leave)
                    self.subject = named[0] if leave else self.subject
                    return predicate(words[at + named[1] :], clause, self.scene)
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
            thought = last.verb in lexicon().lists["musings"] and last.role == "main" and not last.phrases
            agrees = start.tense in ("base", last.tense) and last.verb != "say"
            if stretch.joint in ("and", "or") and last.mood != "done" and agrees:
                clause.mood = last.mood
            elif stretch.joint == "then" and last.mood == "mooted":
                clause.mood = "mooted"
            elif thought and stretch.joint == ":":
                clause.mood = "told"
        self.waiting = None
        clause = predicate(words, clause, self.scene)
        return replace(clause, role="participle") if start.tense == "ing" else clause

    def _is_the_deed(self, aside: Stretch, first: int) -> bool:
        """In "my hands shook as I searched", the rest of the sentence only tells how."""
        named, told = read_subject(aside.words, self.scene), self.clauses[first:]
        if aside.joint != "as" or not named or not named[0].ours or named[0].pronoun or not told:
            return False
        ours = told[0].words[:1] and (told[0].words[0].text in ("my", "our") or told[0].words[0].owner)
        return bool(ours) and all(clause.verb == VERBLESS for clause in told)

    def _read_all(self, stretches: list[Stretch], words: list[Word]) -> list[Stretch]:
        """Gives back the stretches that aren't reported speech."""
        first, unspoken, spoken = len(self.clauses), list[Stretch](), None
        for stretch in stretches:
            last = self.clauses[-1] if len(self.clauses) > first else None
            if spoken and _ends_the_speech(stretch, spoken, self.seen):
                spoken = None
            if not spoken:
                unspoken.append(stretch)
            if (stretch.aside and not self._is_the_deed(stretch, first)) or spoken:
                self.clauses.append(Clause(VERBLESS, stretch.words, mood="told"))
            elif clause := self.read(stretch, last):
                clause = replace(clause, whole=stretch.words, earlier=list(self.seen), sentence=words)
                after = next((word.text for word in words if word.at > stretch.words[-1].at), "")
                if clause.verb in ("go", "be") and after in (*PAUSES, SPEECH) and clause.tags <= {"like"}:
                    # "I go: hello!" is speech. Before a comma it may be only a noise.
                    clause = replace(clause, verb="say", words=[], mood="told" if after == "," else "done")
                self.clauses.append(clause)
                spoken = clause if is_speech(clause) else None
            self.seen += stretch.words
        return unspoken

    def sentence(self, words: list[Word], *, asked: bool) -> None:
        # "Can I search him?" asks leave of the referee, who always gives it.
        opening = next((n for n, word in enumerate(words) if not word.adverb and word.text not in PAUSES), 0)
        named = read_subject(words[opening + 1 :], self.scene)
        leave = bool(named and named[0].ours and words[opening].text in ("can", "could", "may"))
        words, first = words[opening + 1 :] if leave else words, len(self.clauses)
        words = [word for word in words if not (leave and word.text in ("maybe", "perhaps", "possibly"))]
        stretches = self._read_all(cut(words), words)
        either = any(
            s.joint == "or" and not s.enquiry and next_verb(s.words, bool(read_subject(s.words, self.scene)))
            for s in stretches
        )
        conditional = any(stretch.condition for stretch in stretches) or (
            bool(words) and words[0].among("conditions") and not words[0].verb
        )
        # "I take the rope, all right?" asks nothing.
        doubtful = asked and not leave and len(cut(words)) < 2 and not any(w.text == SPEECH for w in words)
        # "Where can we rest" isn't a night's rest, with or without its question mark.
        if not leave and len(words) > opening + 2 and words[opening].text in ("where", "when", "who"):
            doubtful |= words[opening + 1].text in _ASKING
        for clause in self.clauses[first:]:
            clause.trying |= leave
            # In "I offer ten coins if they let us by", the condition is part of the bargain.
            bargain = clause.verb in _BARGAINS and not words[0].among("conditions")
            if clause.mood == "done" and ((conditional and not bargain) or doubtful or either):
                clause.mood = "mooted"
            if clause.role == "participle" and not clause.subject.given:
                clause.subject, clause.mood = self.subject, clause.mood if self.subject.ours else "told"
        _hang_tails(self.clauses[first:], words)


def clauses(words: list[Word], scene: Surroundings) -> list[Clause]:
    reader, start = _Reader(scene), 0
    for at, word in enumerate([*words, Word(".", ".", set())]):
        if word.text in STOPS:
            reader.sentence(words[start:at], asked=word.text == "?")
            start = at + 1
    return [part for clause in reader.clauses for part in with_purposes(clause, scene)]
