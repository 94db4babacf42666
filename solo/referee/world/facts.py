"""Facts: a rumour, an answer, a clue and a piece of news are all one of these being passed on."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Literal

from solo.core.columns import links
from solo.core.state import Draft, Entity, kind_of
from solo.referee.game import Game
from solo.referee.world.settlements import Town
from solo.story.cast import Faction, Person, Place, reveal

EVERYONE = "everyone"
# Of a settlement's news, and of its other facts. Older ones are recalled only by asking about their subject.
MOST_IN_MIND = 30
OVERVIEW = "overview"  # the topic of a fact that is told first, when its subject is asked about in general
_IDENTITIES = {cls.KIND: cls for cls in (Person, Faction, Place)}

# open: told to anyone who asks. guarded: only to a friend, or for a price. secret: only when forced out.
Secrecy = Literal["open", "guarded", "secret"]


class Fact(Entity, kw_only=True):
    """Something about the world, true or false. It is sealed until it is learned."""

    KIND = "sealed-fact"
    key: str  # unique, and the same whenever the fact is worked out again: "site:2 master"
    text: str  # a sentence or two that anyone could say, so with no "I" or "you"
    about: list[str] = []  # the ids of people, factions, places, settlements, sites and threads
    topics: list[str] = []  # further words that ask for it: "key", "how many", "informer"
    known_by: list[str] = []  # the ids of people; of a faction, settlement or site, for all its own; EVERYONE
    secrecy: Secrecy = "open"
    denies: str = ""  # for a lie, the key of the truth that it hides
    disproves: list[str] = []  # for evidence or testimony, the keys of lies and errors that it gives away
    only_if_asked: bool = False  # a detail, which a general question about its subject leaves out
    own_words: str = ""  # how the person who is first in `about` would say it, if that differs
    reported: bool = False  # the player wrote it as narration, so it is told as it stands
    news: bool = False  # something that has happened, which people pass on unasked
    day: int = 0  # from which it can be heard


class Learned(Entity, kw_only=True):
    """A fact as the party has heard it, under the same key. It doesn't say whether it is true."""

    KIND = "learned"
    text: str
    about: list[str] = []
    day: int = 0
    teller: str = ""  # the id of whoever told it
    news: bool = False
    disproved: bool = False
    proof: bool = False  # it tells against whoever is first in `about`

    @property
    def key(self) -> str:
        return self.id.partition(":")[2]


@dataclass
class Consulting:
    """Asks what someone knows that follows from other records, such as where a key lies.

    `circles` holds their own id and those of all that they belong to. Listeners add facts, and store nothing.
    """

    circles: set[str]
    about: Set[str] = frozenset()  # the ids of what is asked about, for one who can't list everyone
    words: Set[str] = frozenset()  # and the stems of the question, for one who can't list everything
    facts: list[Fact] = field(default_factory=list)


@dataclass
class FactLearned:
    """The party has heard or found out something new."""

    fact: Fact
    teller: Person | None


@dataclass
class LieCaught:
    """Something that the party was told has turned out to be false."""

    lie: Learned
    by: Fact | None  # what has just been learned, which may be the lie itself


def add_fact(game: Game, fact: Fact) -> Fact:
    """Stores it, in place of any with the same key."""
    fact.day = fact.day or game.calendar.day
    return game.put(fact, fact.key)


def fact_with(draft: Draft, key: str) -> Fact | None:
    return draft.maybe(Fact, f"{Fact.KIND}:{key}")


def heard(draft: Draft, key: str) -> Learned | None:
    return draft.maybe(Learned, f"{Learned.KIND}:{key}")


def _out_of_mind(game: Game, circles: Set[str], about: Set[str]) -> set[str]:
    """The ids of what is common knowledge but old, unless it is about what has been asked of."""
    news, days = game.column(Fact, "news", False), game.column(Fact, "day", 0)
    knowing, old = game.listing(Fact, "known_by", links), set[str]()

    def by_age(ids: Iterable[str]) -> list[str]:
        return sorted(sorted(ids), key=days.__getitem__)

    for circle in circles:
        if kind_of(circle) in (EVERYONE, Town.KIND) and len(ids := knowing.get(circle, ())) > MOST_IN_MIND:
            for sort in (filter, filterfalse):
                old.update(by_age(sort(news.__getitem__, ids))[:-MOST_IN_MIND])
    by_subject = game.listing(Fact, "about", links) if old and about else {}
    own = (knowing.get(circle, ()) for circle in circles if kind_of(circle) == Person.KIND)
    return old.difference(*own, *(by_age(by_subject.get(id, ()))[-MOST_IN_MIND:] for id in about))


def stored_facts(game: Game, circles: Iterable[str], about: Set[str] = frozenset()) -> list[Fact]:
    """Those that don't follow from other records, as news doesn't."""
    today, ids = game.calendar.day, {*circles, EVERYONE}
    stored = game.linking(Fact, "known_by", ids, but=_out_of_mind(game, ids, about))
    return [fact for fact in stored if fact.day <= today]


def facts_known_in(
    game: Game, circles: Iterable[str], about: Set[str] = frozenset(), words: Set[str] = frozenset()
) -> list[Fact]:
    """All that someone of these circles could tell today."""
    ids = {*circles, EVERYONE}
    stored = stored_facts(game, ids, about)
    keys = {fact.key for fact in stored}
    return stored + [fact for fact in game.emit(Consulting(ids, about, words)).facts if fact.key not in keys]


def learned_about(draft: Draft, id: str) -> list[Learned]:
    return sorted(draft.linking(Learned, "about", {id}), key=lambda learned: learned.day)


def learn(game: Game, fact: Fact, teller: Person | None = None) -> bool:
    """Records that the party has heard it, and whom it names. The caller tells it. False if it isn't new."""
    if (known := heard(game, fact.key)) and known.text == fact.text:
        return False
    learned = Learned(text=fact.text, about=list(fact.about), day=game.calendar.day, news=fact.news)
    game.put(learned, fact.key).teller = teller.id if teller else ""
    for id in fact.about:
        if (cls := _IDENTITIES.get(kind_of(id))) and (named := game.maybe(cls, id)):
            reveal(game, named)
    _weigh_against_the_rest(game, fact, learned)
    game.emit(FactLearned(fact, teller))
    return True


def _weigh_against_the_rest(game: Game, fact: Fact, learned: Learned) -> None:
    """A lie is caught whichever comes first, it or what gives it away."""
    if (fact.denies or fact.disproves) and not fact_with(game, fact.key):
        add_fact(game, fact)
    learned.proof = any((lie := fact_with(game, key)) and lie.denies for key in fact.disproves)
    for key in [*(lie.key for lie in game.linking(Fact, "denies", {fact.key})), *fact.disproves]:
        if told := heard(game, key):
            catch_lie(game, told, fact)
    against = [fact.denies, *(other.key for other in game.linking(Fact, "disproves", {fact.key}))]
    if any(heard(game, key) for key in against):
        catch_lie(game, learned, fact)


def catch_lie(game: Game, lie: Learned, by: Fact | None = None) -> None:
    if not lie.disproved:
        lie.disproved = True
        game.emit(LieCaught(lie, by))
