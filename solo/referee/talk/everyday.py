"""What anyone would know of their own town, its people and its business, and of themselves."""

import re
from collections.abc import Iterator, Set
from itertools import pairwise

from solo.core.declare import on
from solo.core.state import kind_of
from solo.referee.content import bundled
from solo.referee.dungeon.known_state import Site
from solo.referee.dungeon.sites import secrets_of, sites_in_mind
from solo.referee.game import Game
from solo.referee.gear.trade import asking_prices, in_stock
from solo.referee.road.almanac import weather_today
from solo.referee.road.atlas import Mark, how_far_off
from solo.referee.talk import DATA
from solo.referee.talk.finding import is_players_own, trade_of, whereabouts
from solo.referee.talk.prices import seller_of
from solo.referee.talk.questions import stems, telling_words
from solo.referee.talk.speech import in_their_words
from solo.referee.talk.wants import want_fact, wish_of
from solo.referee.text.agreement import Noun
from solo.referee.town.errands import Errand, how_far
from solo.referee.town.rumours import hook_of
from solo.referee.world.facts import OVERVIEW, Consulting, Fact
from solo.referee.world.people import is_locked_up
from solo.referee.world.settlements import Town, home_town, place_of, ruler_of
from solo.referee.world.town_places import town_places
from solo.referee.world.townspeople import known_keeper, residents
from solo.story.cast import Person, Place, fact_of, linked
from solo.story.pronouns import pronouns_of
from solo.story.threads import Thread
from solo.words import a, capital, counted, listed, sentence, some

MOST_NEIGHBOURS = 12  # who come to mind without being named
MOST_ROADS = 3
_ASKS_THE_WAY = ["where", "way", "far", "how long", "direction", "road", "find", "get there", "reach"]
_FATES = ("dead", "jailed", "spared", "freed", "gone")
_IDENTITY = [OVERVIEW, "name", "trade"]
_ASKS_FOR_A_WARE = ("buy", "where", "how much", "have", "find")


@on(Consulting)
def add_everyday_facts(game: Game, consulting: Consulting) -> None:
    ids = sorted(consulting.circles)
    speakers = [p for id in ids if kind_of(id) == Person.KIND and (p := game.maybe(Person, id))]
    for speaker in speakers:
        consulting.facts += _of_themselves(game, speaker)
    for town in (town for id in ids if kind_of(id) == Town.KIND and (town := game.maybe(Town, id))):
        consulting.facts += [*_of_the_town(game, town), *_of_the_roads(game, town)]
        consulting.facts += _of_the_neighbours(game, town, speakers, consulting)
        if town is home_town(game):
            consulting.facts += [
                *_of_the_leads(game, town, consulting.about),
                *_of_the_shops(game, town, speakers, consulting.words),
            ]
    if not game.underground:
        text = next((words for words in weather_today(game)[0].says if "{" not in words), "It is weather.")
        key = f"weather {game.calendar.day}"
        consulting.facts.append(Fact(key=key, text=text, topics=["weather"], only_if_asked=True))
    town = home_town(game)
    if locals_ := [speaker for speaker in speakers if speaker.home == town.id]:
        consulting.facts += _behind_closed_doors(game, town, locals_)


def _of_themselves(game: Game, person: Person) -> Iterator[Fact]:
    trade = trade_of(game, person)
    if trade or not is_players_own(person):
        yield Fact(
            key=f"{person.id} self",
            text=f"{capital(person.name)} is {trade or 'no one in particular'}.",
            own_words=f"{capital(person.name)}. I am {trade or 'no one in particular'}.",
            about=[person.id],
            topics=[
                *_IDENTITY,
                "who you",
                "who she",
                "who he",
                "your job",
                "yourself",
                "herself",
                "himself",
            ],
            known_by=[person.id],
        )
    if want := want_fact(game, person):
        yield want
    if not person.home and (secret := person.facts.get("Secret")):
        yield _secret_of(person, secret.rstrip("."), person)


def _of_the_town(game: Game, town: Town) -> Iterator[Fact]:
    place = place_of(game, town)
    about = [town.id, place.id]
    yield Fact(
        key=f"{town.id} itself",
        text=town.description or f"This is {town.name}.",
        about=about,
        topics=[OVERVIEW, "place", "where are we", "history", "known for"],
    )
    if ruler := ruler_of(game, town):
        topics = ["rules", "law", "leader"]
        yield Fact(
            key=f"{town.id} ruler", text=f"{town.name} answers to {ruler}.", about=about, topics=topics
        )
    if custom := sentence(fact_of(place, "custom")):
        yield Fact(
            key=f"{town.id} custom", text=custom, about=about, topics=["custom", "tradition", "manners"]
        )
    if trouble := sentence(fact_of(place, "trouble")):
        yield Fact(key=f"{town.id} trouble", text=trouble, about=about, topics=["trouble"])


def _of_the_roads(game: Game, town: Town) -> Iterator[Fact]:
    marks = {mark.target: mark.place for mark in game.linking(Mark, "kind", {"settlement"})}
    if (here := marks.pop(town.id, None)) is None:
        return
    for id in sorted(marks, key=lambda id: here.distance(marks[id]))[:MOST_ROADS]:
        if other := game.maybe(Town, id):
            text = f"{other.name} is a {other.size}, {how_far_off(here, marks[id])} of {town.name}."
            topics = ["settlement", *_ASKS_THE_WAY]
            yield Fact(key=f"road to {id}", text=text, about=[id], topics=topics, only_if_asked=True)


def _of_the_neighbours(
    game: Game, town: Town, speakers: list[Person], consulting: Consulting
) -> Iterator[Fact]:
    opinions, asked = bundled(DATA / "gossip.toml")["opinions"], consulting.about
    speaker = speakers[0] if len(speakers) == 1 else None
    links = [link for link in town.people[:-MOST_NEIGHBOURS] if link in asked or kind_of(link) != Person.KIND]
    for other in [linked(game, Person, link) for link in [*links, *town.people[-MOST_NEIGHBOURS:]]]:
        if other is speaker or other.unlisted:
            continue
        about, trade = [other.id], trade_of(game, other) or "a neighbour"
        if not other.in_the_story or is_locked_up(other):
            fate = (
                whereabouts(game, other)
                if other.in_the_story
                else "gone"
                if "gone" in other.traits
                else "dead"
            )
            text = f"{other.name} was {trade} here, and is {fate}."
            yield Fact(
                key=f"{other.id} fate",
                text=text,
                about=about,
                topics=[*_IDENTITY, "where", "happened", "fate"],
            )
            continue
        meant = (
            not consulting.words or other.id in asked or not consulting.words.isdisjoint(telling_words(trade))
        )
        if speaker and meant:
            opinion = game.world_random("opinion", speaker.id, other.id).choice(opinions)
            text = f"{other.name} is {trade}. " + game.fill(opinion, name=other)
            topics = [*_IDENTITY, "think", "like", "honest"]
            yield Fact(key=f"{other.id} by {speaker.id}", text=text, about=about, topics=topics)
        shop = next((place for place in town_places(game) if town.keepers.get(place.shop) == other.id), None)
        where = whereabouts(game, other) if other.at else f"at {shop.name}" if shop else f"about {town.name}"
        topics = ["where", "where find", "where live"]
        yield Fact(
            key=f"{other.id} where",
            text=f"{other.name} is to be found {where}.",
            about=about,
            topics=topics,
            only_if_asked=True,
        )
        if wish := wish_of(other):
            text = f"{other.name} wants {wish.rstrip('.')}."
            yield Fact(key=f"what {other.id} is after", text=text, about=about, topics=["want", "need"])


def _behind_closed_doors(game: Game, town: Town, speakers: list[Person]) -> Iterator[Fact]:
    """Everyone has a secret, and it is known to whoever was named in town next after them."""
    rows = [row for row in game.library.rows("Character secret") if "{" not in row and row[:1].islower()]
    people = sorted(residents(game, town), key=lambda person: (len(person.id), person.id))
    before = {other.id: [one] for one, other in pairwise(people)}
    pairs = [(each, speaker) for speaker in speakers for each in (speaker, *before.get(speaker.id, []))]
    for person, speaker in pairs if rows else []:
        if person is speaker and speakers[1:]:
            continue  # several are consulted only to learn who might tell, and they would not
        secret = person.facts.get("Secret") or game.world_random("secret", person.id).choice(rows)
        yield _secret_of(person, secret, speaker)


def _secret_of(person: Person, secret: str, knower: Person) -> Fact:
    plain = Fact(key="", text=f"{person.name} {_with_pronouns(secret, 'I')}.")
    return Fact(
        key=f"{person.id} secret",
        text=f"{person.name} {_with_pronouns(secret, pronouns_of(person))}.",
        own_words=_own_verbs(in_their_words(person, plain)) if person is knower else "",
        about=[person.id],
        topics=["secret", "hiding", "dirt", "scandal"],
        known_by=[knower.id],
        secrecy="secret" if person is knower else "guarded",
    )


def _with_pronouns(words: str, pronouns: str) -> str:
    """The tables say "they" of anyone."""
    noun = Noun("", pronouns, plural=pronouns == "they")
    words = re.sub(r"\bthey are\b", f"{noun.pronoun('they')} {noun.verb('are')}", words)
    words = re.sub(r"\bthey now (\w+)", lambda m: f"{noun.pronoun('they')} now {noun.verb(m[1])}", words)
    return re.sub(r"\b(they|their)\b", lambda found: noun.pronoun(found[1]), words)


def _own_verbs(words: str) -> str:
    """A second verb follows the first into the first person: "I have coins and lives on turnips"."""
    words = re.sub(r"\band (is|has)\b", lambda found: "and am" if found[1] == "is" else "and have", words)
    return re.sub(r"\band (dread|live|remember|keep)s\b", r"and \1", words.replace("and wishes", "and wish"))


def _of_the_leads(game: Game, town: Town, asked: Set[str]) -> Iterator[Fact]:
    sites = [site for site in sites_in_mind(game, asked) if not site.printed]
    offered = game.linking(Errand, "site", {site.id for site in sites})
    errands = {errand.site: errand for errand in offered if errand.status == "open"}
    for site in reversed(sites):
        thread = game.named(Thread, site.goal)
        about = [site.id, *([thread.id] if thread else [])]
        if site.finished and (ending := _how_it_ended(game, site, about)):
            yield ending
        if site.hook:
            yield hook_of(site, about)
        yield Fact(
            key=f"way to {site.id}",
            text=f"{site.title} is {how_far(site)}.",
            about=about,
            topics=_ASKS_THE_WAY,
            only_if_asked=True,
        )
        yield _what_to_bring(game, site, about)
        if errand := errands.get(site.id):
            patron, goal = linked(game, Person, errand.patron), site.goal[:1].lower() + site.goal[1:]
            offer = f"will pay {counted(errand.reward, 'coin')} to whoever can {goal}."
            yield Fact(
                key=f"job at {site.id}",
                text=f"{patron.name} {offer}",
                own_words=f"I {offer}",
                about=[patron.id, *about],
                topics=["job", "reward", "how much", "money", "hiring", "offer", "want", "need", "help"],
                known_by=[town.id, patron.id],
            )


def _how_it_ended(game: Game, site: Site, about: list[str]) -> Fact | None:
    """What is said of a site's master, once the news has got home."""
    secrets = secrets_of(game, site)
    master = linked(game, Person, secrets.person or secrets.master)
    fate = next((fate for fate in _FATES if fate in master.traits), "")
    if not (secrets.overcome and fate):
        return None
    text = game.fill(game.phrases.wordings(f"talk.ended.{fate}")[0], name=master, site=site.name)
    topics = [OVERVIEW, "fate", "where", "happened", "name"]
    return Fact(key=f"{master.id} fate", text=text, about=[master.id, *about], topics=topics)


def _what_to_bring(game: Game, site: Site, about: list[str]) -> Fact:
    food = f"food for {some(2 * site.days, 'day')} on the road" if site.days else "someone to carry the news"
    text = f"For {site.name}, take more light than seems needed, a rope, and {food}."
    return Fact(key=f"{site.id} kit", text=text, about=about, topics=["what to bring"], only_if_asked=True)


def _of_the_shops(game: Game, town: Town, speakers: list[Person], asked: Set[str]) -> Iterator[Fact]:
    places = town_places(game)
    for place in places:
        keeper = known_keeper(game, place.shop)
        text = game.fill(place.told, place=place.name) + (f" Ask for {keeper.name}." if keeper else "")
        own = "You have come to the right person. " + game.fill(place.told, place=place.name)
        topics = [*place.aliases, *place.good_for, *(["you sell", "business"] if keeper in speakers else [])]
        named = game.named(Place, place.name)
        yield Fact(
            key=f"{town.id} {place.key}",
            text=text,
            topics=topics,
            about=[each.id for each in (keeper, named) if each],
            own_words=own,
            only_if_asked=not named,
        )
    wares = [w for w in in_stock(game) if not asked.isdisjoint(stems(" ".join([w.name, *w.aliases])))]
    shops = {place.shop: place.name for place in places}
    for ware, price in zip(wares, asking_prices(game, wares), strict=True):
        if shop := shops.get(seller_of(ware), shops["chandler"]):
            text = f"For {a(ware.name)}, go to {shop}. Expect to pay {counted(price, 'coin')}."
            names = [ware.name, ware.name.rpartition(" ")[2], *ware.aliases]
            topics = [f"{ask} {name}" for name in names for ask in _ASKS_FOR_A_WARE]
            sold = Fact(key=f"{town.id} sells {ware.name}", text=text, topics=topics, only_if_asked=True)
            if sellers := [one.id for one in speakers if town.keepers.get(seller_of(ware)) == one.id]:
                sold.about = sellers
                sold.own_words = f"{capital(a(ware.name))}? To you, {counted(price, 'coin')}."
                sold.topics += names
            yield sold
    others = [person for person in residents(game, town) if person not in speakers]
    names = [f"{p.name}, {trade_of(game, p) or 'a neighbour'}" for p in others[-4:]]
    names = names or ["the smith", "the priest"]
    text, topics = f"You might talk to {'; or '.join(names)}.", ["who lives here", "people", "locals"]
    yield Fact(key=f"{town.id} people", text=text, topics=topics, only_if_asked=True)
    text = f"There is {listed(place.name for place in places if place.shop)}."
    yield Fact(key=f"{town.id} shops", text=text, topics=["shops", "buy", "supplies"], only_if_asked=True)
