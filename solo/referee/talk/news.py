"""Asking someone for the news."""

import re

from solo.core.declare import on
from solo.referee.game import Game
from solo.referee.talk.answers import answer, circles_here, known_to
from solo.referee.talk.questions import stems, telling_words
from solo.referee.talk.regard import UNFRIENDLY, regard
from solo.referee.talk.sayings import sense_of, sentences_of
from solo.referee.talk.speech import reply, takes_the_floor, tell_fact
from solo.referee.talk.state import acquaint
from solo.referee.town.events import Gossiping
from solo.referee.town.rumours import hear_rumour
from solo.referee.world.facts import Fact, heard, stored_facts
from solo.story.cast import Person


def asks_for_news(topic: str) -> bool:
    topic = (sentences_of(topic) or [""])[-1]
    if sense := sense_of(topic):
        return "news" in sense.topics
    point = telling_words(topic) - stems("town local latest recent interesting good day village")
    point -= stems("happening") if "happening" in topic else frozenset()
    return point == stems("news") or (not point and bool(re.search(r"(?i)going on|heard|happening", topic)))


@on(Gossiping, "news")
def pass_on_the_news(game: Game, gossiping: Gossiping) -> None:
    """The latest that the party hasn't heard."""
    teller = gossiping.teller
    facts = stored_facts(game, circles_here(game, teller)) if teller.home else known_to(game, teller)
    news = [fact for fact in facts if fact.news and fact.secrecy == "open" and not heard(game, fact.key)]
    if news and not gossiping.told:
        gossiping.told = True
        tell_fact(game, gossiping.teller, max(news, key=lambda fact: fact.day))


def tell_the_news(game: Game, person: Person) -> str:
    """In town, each person has one rumour a day. Elsewhere they have their own tale, and the way."""
    known = acquaint(game, person)
    if regard(game, person) <= UNFRIENDLY:
        return answer(game, person, "news")
    if game.emit(Gossiping(person)).told:
        return "news"
    own = [] if game.in_town else game.linking(Fact, "known_by", {person.id})
    if tale := next((fact for fact in own if fact.secrecy == "open" and not heard(game, fact.key)), None):
        tell_fact(game, person, tale)
        return "news"
    if not (game.in_town and person.id) or known.gossiped == game.calendar.day:
        reply(game, person, "unknown", "There is nothing new today.")
        return "unknown"
    known.gossiped = game.calendar.day
    hear_rumour(game, person)
    takes_the_floor(game, person)
    return game.outcome or "gossip"
