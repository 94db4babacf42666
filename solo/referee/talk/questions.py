"""Reads a question in the player's own words, and finds the facts that bear on it."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise

from solo.core.state import kind_of
from solo.referee.content import bundled
from solo.referee.dungeon.here import inside
from solo.referee.dungeon.known_state import Site
from solo.referee.dungeon.sites import current_sites
from solo.referee.game import Game
from solo.referee.talk import DATA
from solo.referee.talk.finding import person_here, says, shop_kept_by, vocabulary
from solo.referee.talk.prices import job_of
from solo.referee.talk.sayings import Saying, is_a_question, is_of_another, sense_of, sentences_of
from solo.referee.talk.state import Conversation
from solo.referee.world.facts import OVERVIEW, Fact
from solo.referee.world.people import people_here
from solo.referee.world.settlements import Town, home_town
from solo.referee.world.townspeople import keeper
from solo.story.cast import Faction, Person, Place
from solo.story.known import Known
from solo.story.pronouns import TITLES
from solo.story.threads import Thread
from solo.words import folded

MOST_WORDS = 60
WRITTEN = "written"  # begins the key of an answer that the player wrote
Subject = Known | Site | Town
_OF_THE_SPEAKER = {"you", "your", "yourself", "herself", "himself", "themselves"}
_THIRD_PERSON = {"she", "he", "her", "his", "him", "they", "their", "them"}
_NOUN_PHRASE = re.compile(
    r"\b(?:the|an?|any|some|his|her|their|your|this|that|these|those|about|of) (?=(\w+(?: \w+)?))"
)
_THIS_TOWN = {"town", "village", "city", "settlement", "hamlet"}
_ELSEWHERE = {"nearest", "next", "closest", "other", "another"}
_A_SITE = {"dungeon", "site", "ruin", "place"}


@lru_cache(maxsize=2**13)
def _plain(word: str) -> str:
    word = re.sub(r"(?<=\w{3})ies$", "y", word)
    word = re.sub(r"(?<=\w{3})(ing|ed)$|(?<=\w\w[^s])s$", "", word)
    return re.sub(r"(?<=\w{3})e$", "", word)


@cache
def _alike() -> dict[str, str]:
    rows = bundled(DATA / "words.toml")["alike"].items()
    return {_plain(word): _plain(head) for head, words in rows for word in words.split(", ")}


@lru_cache(maxsize=2048)
def stems(text: str) -> frozenset[str]:
    """Its words as they are compared, so that "rules" finds "ruler"."""
    plain = map(_plain, re.findall(r"\w+", folded(text)))
    return frozenset(_alike().get(word, word) for word in plain)


@cache
def _slight() -> frozenset[str]:
    return frozenset(map(_plain, vocabulary("slight")))


@lru_cache(maxsize=1024)
def telling_words(text: str) -> frozenset[str]:
    return stems(text) - _slight()


@dataclass
class Question:
    text: str
    subjects: list[Subject] = field(default_factory=list)  # whom and what it names
    words: frozenset[str] = frozenset()  # all of them
    point: frozenset[str] = frozenset()  # the telling ones, besides names: what is asked about the subjects
    personal: bool = False  # it may be about the one who is asked
    of_you: bool = False  # it can only be: "what are you afraid of"
    context: frozenset[str] = frozenset()  # the ids of what was being talked of
    nouns: frozenset[str] = frozenset()  # those of the point that seem to name something
    sense: Saying | None = None  # if it is a common question

    @property
    def more(self) -> bool:
        """Whether it asks for what hasn't been heard yet."""
        return bool(self.words & stems("else more further")) and not self.sense

    @property
    def key(self) -> str:
        """The same however it is worded."""
        return " ".join(sorted({*self.point, *(folded(subject.name) for subject in self.subjects)}))


@cache
def _titles() -> frozenset[str]:
    return stems(" ".join(TITLES))


def _name_words(subject: Subject) -> frozenset[str]:
    return telling_words(subject.name) - _titles()


def _spelt(name: str) -> list[str]:
    return re.findall(r"\w+", folded(name))


def _stems_of_a_name(name: str | None) -> frozenset[str]:
    return telling_words(name or "")


def _named(game: Game, text: str, words: frozenset[str]) -> list[Subject]:
    """A word goes to whichever name it fits most fully, so "Salt Barrow" doesn't name the Salt Road too."""

    known: list[Subject] = [*game.under(Site, "name", _stems_of_a_name, words)]
    known += game.under(Town, "name", _stems_of_a_name, words)
    typed = {word for word in _spelt(text) if telling_words(word)}
    for cls in (Person, Faction, Place):
        namesakes = {folded(one.name): one for one in game.under(cls, "name", _spelt, typed)}
        known += [namesakes[name] for name in sorted(namesakes)]
    capitals = telling_words(" ".join(re.findall(r"\b[A-Z]\w+", text)))
    fits = []
    for subject in known:
        own = _name_words(subject)
        shared = own & words
        head = telling_words(re.split(" of |,", subject.name)[0].rpartition(" ")[2])
        short = telling_words(subject.name) if isinstance(subject, Person) else head
        if shared and (shared == own or shared & (capitals | short)):
            fits.append((shared, subject))
    fits += [
        (shared, thread)
        for thread in game.in_play(Thread)
        if 2 * len(shared := _name_words(thread) & words) > len(_name_words(thread))
    ]
    return [subject for shared, subject in fits if not any(shared < other for other, _ in fits)]


def read_question(game: Game, person: Person, text: str) -> Question:
    """Of several sentences, the last question is what is asked. The rest can only say whom it is about."""
    text = " ".join(text.split()[:MOST_WORDS])
    sentences = sentences_of(text, person.name) or [""]
    asked = next(filter(is_a_question, reversed(sentences)), " ".join(sentences))
    question = _read(game, person, asked)
    if not question.subjects and sentences[1:] and not question.of_you:
        whole = _read(game, person, " ".join(sentences))
        question = question if not whole.subjects and (question.point or question.sense) else whole
    return question


def _talked_of(game: Game, person: Person) -> list[str]:
    job, home = job_of(game, person), [person.home] if kind_of(person.home) == Site.KIND else []
    return [*(game.the(Conversation).about or ([job.site] if job else [])), *home]


def _read(game: Game, person: Person, text: str) -> Question:
    asked = text
    if here := inside(game):
        text = re.sub(r"(?i)\b(here|this place)\b", lambda _: here.site.name, text)
    plain = folded(text).replace("this place", "town") if game.in_town else folded(text)
    words, typed = stems(plain), re.findall(r"\w+", plain)
    subjects = _named(game, text, words)
    spent = {word for subject in subjects for word in stems(subject.name)}
    for phrase in [*map(" ".join, pairwise(typed)), *typed] if game.in_town else []:
        if (shop := shop_kept_by(phrase)) and not stems(phrase) & spent:
            subjects.append(keeper(game, shop))
            spent, words = spent | stems(phrase), words - stems(phrase)
    for other in people_here(game) if "the" in typed else []:
        trade = stems(other.role)
        if other.active and trade and trade <= words - spent and f"the {folded(other.role)}" in plain:
            subjects.append(other)
            spent |= trade
    if {"patron", "employer"} & set(typed) and (patron := person_here(game, "patron")):
        subjects, spent = [*subjects, patron], spent | stems("patron employer")
    context, of_another = frozenset(talked_of := _talked_of(game, person)), is_of_another(text)
    if of_another and not subjects:
        subjects += [meant for id in talked_of if (meant := game.maybe(Person, id))][:1]
    if not subjects and game.in_town and _THIS_TOWN & set(typed) and _ELSEWHERE.isdisjoint(typed):
        subjects, spent = [home_town(game)], set(stems(" ".join(_THIS_TOWN)))
    elif not subjects and (sites := _sites_like(game, typed, context)):
        subjects, spent = [sites[-1]], set(stems(" ".join([*_A_SITE, sites[-1].theme])))
    question = Question(asked, subjects, words, telling_words(plain) - spent)
    question.personal = bool((_OF_THE_SPEAKER | _THIRD_PERSON) & set(typed))
    own = _OF_THE_SPEAKER | (set() if of_another else {"he", "she", "his", "her"})
    question.of_you = bool(own & set(typed)) and not subjects and not says(text, "knowing")
    question.context = context
    question.sense = sense_of(
        asked, " ".join(f"{s.name} {s.role}" for s in subjects if isinstance(s, Person))
    )
    phrases = " ".join(_NOUN_PHRASE.findall(plain)) if is_a_question(text) else plain
    question.nouns = question.point & stems(" ".join([phrases, *re.findall(r"(?<=\w )[A-Z]\w+", text)]))
    latest = game.the(Conversation)
    if not subjects and not question.point and question.more and latest.topic not in ("", text):
        earlier = read_question(game, person, latest.topic)
        question.subjects = earlier.subjects
        question.point = frozenset() if earlier.subjects else earlier.point
        question.words |= question.point
    return question


def _sites_like(game: Game, typed: list[str], context: frozenset[str]) -> list[Site]:
    """For "the barrow" or "the dungeon": those of that sort, with the likeliest last."""
    singular = {word.removesuffix("s") for word in typed}
    sites = [
        s
        for s in current_sites(game, context)
        if {*_A_SITE - {"place"}, s.theme.removesuffix("s")} & singular
    ]
    sites = [site for site in sites if site.theme != "temple" or "temple" not in singular]
    return sorted(sites, key=lambda site: (site.id in context, not site.finished, -site.days))


def _bearing(question: Question, fact: Fact, person: Person) -> int:
    """How well a fact answers; 0 if it doesn't. It must meet at least half of what is asked."""
    said = stems(fact.text)
    asked = {topic for topic in map(stems, fact.topics) if topic and topic <= question.words}
    if not asked and question.point and question.point.isdisjoint(said):
        return 0
    ids = {subject.id for subject in question.subjects}
    names = any(_name_words(s) and _name_words(s) <= said for s in question.subjects)
    on_subject = 4 * bool(ids & set(fact.about[:1])) + 2 * bool(ids & set(fact.about)) + names
    covered = frozenset().union(*asked) & question.point
    echoed = frozenset() if fact.only_if_asked else (question.point & said) - covered
    met, unmet = len(covered | echoed), len(question.point - covered - echoed)
    own = fact.about[:1] == [person.id]
    of_another = not own and not ids and kind_of("".join(fact.about[:1])) == Person.KIND
    if question.of_you and person.id not in fact.about:
        return 0
    if ids and (not on_subject or (fact.only_if_asked and not asked)):
        return 0
    if question.point and (not met or unmet > (met + bool(ids) if covered else met - 1)):
        return 0
    named = bool(question.nouns & (covered | echoed))
    if not ids and met and not named and (not covered or (met == 1 and unmet)):
        return 0  # the words in common aren't those that matter
    if not ids and met == 1 and question.nouns - covered - echoed:
        return 0
    if not ids and not question.point and (not asked or of_another):
        return 0
    if of_another and not echoed and all(topic <= _personal() for topic in asked):
        return 0
    score = on_subject + 3 * len(frozenset().union(*asked)) + 2 * len(echoed)
    score += bool(question.point) and person.id in fact.known_by  # their own account comes first
    score += 2 * (not ids and not question.context.isdisjoint(fact.about))
    return score + 3 * (own and question.personal and not ids)


@cache
def _personal() -> frozenset[str]:
    """With no one named, these ask about the speaker and no one else."""
    return stems(" ".join(vocabulary("personal")))


def _in_that_sense(question: Question, sense: Saying, facts: list[Fact], person: Person) -> list[Fact]:
    """Those on one of its topics, and about the right person or place."""
    ids = {subject.id for subject in question.subjects}
    if sense.personal:
        ids = {id for id in ids if kind_of(id) == Person.KIND} or {person.id, person.faction} - {""}
    for topic in sense.topics:
        found = [fact for fact in facts if topic in fact.topics]
        if ids or topic != sense.topics[0]:
            found = [fact for fact in found if (ids or question.context) & set(fact.about)]
        if found:
            return sorted(
                found,
                key=lambda fact: (
                    person.id not in fact.known_by,
                    (ids or {person.id}).isdisjoint(fact.about[:1]),
                    question.context.isdisjoint(fact.about),
                    question.point.isdisjoint(stems(fact.text)),
                ),
            )
    return []


def _is_written_for(question: Question, fact: Fact) -> bool:
    """Whether it has a topic of two words or more that is just what is asked, as a player's answer does."""
    exact = len(question.point) > 1 or fact.key.startswith(WRITTEN)
    return exact and question.point in map(telling_words, fact.topics)


def bearing_on(question: Question, facts: list[Fact], person: Person) -> list[Fact]:
    """Those that answer it, the best first. Of equals, an overview, and then the first in `facts`."""
    scored = [(_bearing(question, fact, person), fact) for fact in facts]
    scored.sort(key=lambda pair: (-pair[0], OVERVIEW not in pair[1].topics))
    bearing = [fact for score, fact in scored if score]
    if not (sense := question.sense):
        return bearing
    exact = [fact for fact in bearing if _is_written_for(question, fact)]
    written = [fact for fact in exact if fact.key.startswith(WRITTEN)]
    loosely = bearing if question.subjects and (question.point or "name" in sense.topics) else exact
    return written or _in_that_sense(question, sense, facts, person) or loosely
