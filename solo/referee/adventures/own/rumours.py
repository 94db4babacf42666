"""Rumours of the player's own people, factions and places. Each is kept as a fact."""

from solo.core.declare import on
from solo.referee.adventures.own.people import move_in
from solo.referee.game import Game
from solo.referee.model.members import Member
from solo.referee.road.places import hear_of, settlements_near
from solo.referee.talk.speech import tell_fact
from solo.referee.talk.stated import noun_for
from solo.referee.town.events import Gossiping
from solo.referee.world.facts import Fact, add_fact, heard
from solo.referee.world.people import is_locked_up
from solo.referee.world.settlements import home_town
from solo.story.cast import PLAYER, Faction, Identity, Person, Place

LATEST = 12  # of each kind, that are talked of
DAYS_BETWEEN = 14  # two rumours of the same one
CHANCE = 0.5


def _talked_of(game: Game, teller: Person) -> list[Identity]:
    """Not the dead or the locked up, the party's own, the teller, or the place where it is told."""
    here = home_town(game).place
    people = [
        person
        for person in game.linking(Person, "maker", {PLAYER}, latest=LATEST)
        if person.in_the_story and not (person.at or is_locked_up(person) or game.named(Member, person.name))
    ]
    factions = game.linking(Faction, "maker", {PLAYER}, latest=LATEST)
    places = [
        place for place in game.linking(Place, "maker", {PLAYER}, latest=LATEST) if place.parent != here
    ]
    return [
        known for known in (*people, *factions, *places) if known.active and known.id not in (teller.id, here)
    ]


def _rumour_of(game: Game, known: Identity, others: list[Identity], key: str) -> Fact:
    """Someone with no home is really to be found where they are said to have been seen."""
    home, name, about = home_town(game), noun_for(known), [known.id]
    towns = [town for town in settlements_near(game, home.id, most=3) if town is not home]
    others = [other for other in others if not isinstance(other, Place)]
    if isinstance(known, Person) and not known.home and towns:
        town = game.pick(towns)
        move_in(game, known, town)
        hear_of(game, town.id)
        text = game.phrase("own.seen", name=name, place=town.name)
    elif others and not isinstance(known, Place) and game.random.random() < CHANCE / 2:
        other = game.pick(others)
        text, about = game.phrase("own.linked", name=name, other=noun_for(other)), [*about, other.id]
    else:
        text = game.phrase(f"own.{known.KIND}", name=name, town=home.name)
    return Fact(
        key=key, text=text, about=about, topics=["news", "lately", "seen"], known_by=[home.id], news=True
    )


@on(Gossiping, "own")
def gossip_of_the_players_own(game: Game, gossiping: Gossiping) -> None:
    if gossiping.told or not game.in_town:
        return
    everyone, fortnight = _talked_of(game, gossiping.teller), game.calendar.day // DAYS_BETWEEN
    due = [known for known in everyone if not heard(game, f"{known.id} rumour {fortnight}")]
    if due and game.random.random() < CHANCE:
        known = game.pick(due)
        others = [other for other in everyone if other is not known]
        fact = add_fact(game, _rumour_of(game, known, others, f"{known.id} rumour {fortnight}"))
        gossiping.told = True
        tell_fact(game, gossiping.teller, fact)
