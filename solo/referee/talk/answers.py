"""Answers a question from the facts that someone knows, as far as they are willing."""

import re

from solo.core.state import kind_of
from solo.referee.dungeon.known_state import Site
from solo.referee.game import Game
from solo.referee.talk.finding import is_players_own
from solo.referee.talk.inventions import consult_the_oracle, is_invented
from solo.referee.talk.lives import life_of
from solo.referee.talk.questions import Question, bearing_on, read_question, stems
from solo.referee.talk.regard import FRIENDLY, UNFRIENDLY, regard
from solo.referee.talk.speech import called, narrate, reply, speak, tell_fact
from solo.referee.talk.state import Conversation, acquaint
from solo.referee.talk.stated import stated_facts
from solo.referee.world.facts import Consulting, Fact, Secrecy, facts_known_in, heard
from solo.referee.world.people import circles_of, people_here
from solo.referee.world.settlements import Town, home_town
from solo.referee.world.townspeople import keeper
from solo.story.cast import Faction, Person, Place, reveal
from solo.story.threads import Thread

_DEPTH: dict[Secrecy, int] = {"open": 0, "guarded": 1, "secret": 2}
_WHO_KNOWS = re.compile(r"(?i)\bwho (else|might|would|could|should|can)\b.*\b(knows?|ask|tell|talk to)\b")
_TALKED_OF = (Person.KIND, Faction.KIND, Site.KIND, Thread.KIND)  # what a next question takes as read
MOST_REFERRALS = 12  # how many others are thought of, when someone doesn't know


def circles_here(game: Game, person: Person) -> set[str]:
    return circles_of(person) | ({game.where.spot} if is_players_own(person) and game.in_town else set())


def known_to(game: Game, person: Person, question: Question | None = None) -> list[Fact]:
    """Someone with no home knows what is common talk where they are met, or else the lie of the land."""
    subjects, words = (question.subjects, question.words) if question else ([], frozenset[str]())
    about = {subject.id for subject in subjects} or (question.context if question else set())
    facts = facts_known_in(game, circles_here(game, person), about, words)
    if not person.home and not (is_players_own(person) and game.in_town):
        abroad = [fact for fact in facts_known_in(game, {home_town(game).id}) if fact.secrecy == "open"]
        places = [fact for fact in abroad if kind_of("".join(fact.about[:1])) in (Site.KIND, Place.KIND)]
        facts += [*places, *(fact for fact in abroad if "settlement" in fact.topics)]
    if question:
        facts += [fact for each in [*subjects, person] for fact in stated_facts(game, each, person)]
    if question and question.sense:
        neighbours = [s for s in subjects if isinstance(s, Person) and s.home == person.home]
        neighbours = neighbours if kind_of(person.home) == Town.KIND else []
        facts += life_of(game, (neighbours or [person])[0], question.sense.topics)
    return facts


def _as_they_would_have_it(game: Game, facts: list[Fact], known: list[Fact], willing: Secrecy) -> list[Fact]:
    """One who knows the truth and has a lie for it tells the lie, until it is caught or forced out."""
    keys = {fact.key for fact in known}
    lies = {lie.denies: lie for lie in known if lie.denies in keys}
    told: dict[str, Fact] = {}
    for fact in facts:
        lie = lies.get(fact.key) or (fact if fact.denies in keys else None)
        if lie:
            caught = (before := heard(game, lie.key)) and before.disproved
            truth = next(other for other in known if other.key == lie.denies)
            fact = truth if caught or willing == "secret" else lie
        told.setdefault(fact.key, fact)
    return list(told.values())


def answer(game: Game, person: Person, topic: str, willing: Secrecy = "open") -> str:
    """Tells their answer, and returns "answered", "withheld", "unknown" or "oracle".

    `willing` is the most that they have been brought to give up. A friend gives what is guarded anyway.
    """
    question = read_question(game, person, topic)
    known = known_to(game, person, question)
    liking = regard(game, person)
    depth = max(_DEPTH[willing], liking >= FRIENDLY)
    facts = _as_they_would_have_it(game, bearing_on(question, known, person), known, willing)
    earlier = game.the(Conversation).topic
    if not question.more and not _WHO_KNOWS.search(topic):
        game.the(Conversation).topic = question.text
    if liking <= UNFRIENDLY and willing == "open":
        return _withhold(game, person, question, "cold")
    if _WHO_KNOWS.search(topic):
        whole = question.subjects or question.point
        return _refer(game, person, question if whole else read_question(game, person, earlier))
    if question.more:
        facts = [fact for fact in facts if not heard(game, fact.key)]
    elif willing != "open":  # what was paid for comes first
        facts.sort(key=lambda fact: bool(heard(game, fact.key)) or not 0 < _DEPTH[fact.secrecy] <= depth)
    if not facts:
        return _not_known(game, person, question)
    free = [fact for fact in facts if _DEPTH[fact.secrecy] <= depth or _is_out(game, person, fact, known)]
    general = not (question.point or question.sense or stems("where") <= question.words)
    if not free or (not general and free[0] is not facts[0]):
        return _withhold(game, person, question, "refuse")
    is_new = tell_fact(game, person, free[0], "confess" if _owns_up(game, free[0], known) else "")
    if talked_of := [id for id in free[0].about if id != person.id and kind_of(id) in _TALKED_OF]:
        game.the(Conversation).about = talked_of
    stale = not is_new and not general and person.id not in (*free[0].known_by, *free[0].about)
    if stale and (other := _who_would_know(game, person, question)):
        narrate(game, person, game.phrases.choose("talk.refers"), other=reveal(game, other).name)
        game.data["referral"] = other.name
    acquaint(game, person).withheld = ""
    name = called(game, person).name
    if any(not heard(game, fact.key) for fact in free[1:]) and (general or question.more):
        game.note(f"{name} has more to say: /talk {person.name} about what else")
    elif any(fact.secrecy == "guarded" for fact in facts if fact not in free):
        acquaint(game, person).withheld = question.text
        game.note(f"{name} is keeping something back, and might be persuaded, bribed or threatened.")
    return "answered"


def _is_out(game: Game, person: Person, fact: Fact, known: list[Fact]) -> bool:
    """There is no point in keeping back what has been told, or what a caught lie was to hide."""
    before = heard(game, fact.key)
    lies = [heard(game, lie.key) for lie in known if lie.denies == fact.key]
    told = before and (before.teller == person.id or fact.secrecy == "guarded")
    return bool(told) or any(lie and lie.disproved for lie in lies)


def _owns_up(game: Game, fact: Fact, known: list[Fact]) -> bool:
    return not heard(game, fact.key) and any(lie.denies == fact.key and heard(game, lie.key) for lie in known)


def _withhold(game: Game, person: Person, question: Question, moment: str) -> str:
    reply(game, person, moment)
    acquaint(game, person).withheld = question.text
    game.note(
        f"{called(game, person).name} might be persuaded, bribed or threatened, or would tell a friend."
    )
    return "withheld"


def _not_known(game: Game, person: Person, question: Question) -> str:
    if question.more:
        reply(game, person, "unknown", "You have had all that I know.")
        return "unknown"
    if not is_players_own(person) and (other := _who_would_know(game, person, question)):
        trade = f", the {other.role}" if other.role else ""
        reply(game, person, "unknown", f"Try {reveal(game, other).name}{trade}.")
        game.data["referral"] = other.name
        return "unknown"
    if question.sense and question.sense.otherwise and not is_invented(game, person, question):
        speak(game, person, question.sense.otherwise)
        return "unknown"
    own_affair = question.of_you or (question.sense and question.sense.personal and not question.subjects)
    expert = None if own_affair or is_invented(game, person, question) else _likeliest_to_know(game, question)
    return consult_the_oracle(game, person, question, None if expert is person else expert)


def _likeliest_to_know(game: Game, question: Question) -> Person | None:
    """Everyone in a settlement names the same keeper, so that asking round comes to an end."""
    shop = game.world_random("expert", question.key).choice(("inn", "fence", "temple"))
    return keeper(game, shop) if game.in_town else None


def _refer(game: Game, person: Person, question: Question) -> str:
    if other := _who_would_know(game, person, question):
        speak(game, person, f"Try {reveal(game, other).name}.")
        game.data["referral"] = other.name
    else:
        reply(game, person, "unknown", "No one here would know more than I do.")
    return "unknown"


def _who_would_know(game: Game, person: Person, question: Question) -> Person | None:
    """No one is pointed to for their own secret or lie, or for what has been heard."""
    others = [other for other in people_here(game) if other.id != person.id]
    ids = [other.id for other in others]
    theirs = [fact for fact in game.linking(Fact, "known_by", set(ids)) if fact.day <= game.calendar.day]
    keys = {fact.key for fact in theirs}
    theirs += [f for f in game.emit(Consulting(set(ids[-MOST_REFERRALS:]))).facts if f.key not in keys]
    for fact in bearing_on(question, [f for f in theirs if f.secrecy != "secret" and not f.denies], person):
        knower = next((other for other in others if other.id in fact.known_by), None)
        if knower and not heard(game, fact.key):
            return knower
    return None
