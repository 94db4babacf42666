"""/talk: finds who is addressed and what is meant, and passes it to the rule for that."""

import re
from collections.abc import Callable
from typing import Annotated

from solo.core.arguments import NO_EDGE, Edge, one_of, text
from solo.core.declare import command, on
from solo.core.intent import Intent
from solo.errors import Refusal
from solo.referee.fights.captives import captives_called, means_any
from solo.referee.game import Game
from solo.referee.gear.events import GivingAway
from solo.referee.party.arguments import Living
from solo.referee.talk import courtesies
from solo.referee.talk.aims import aim_of, figure_in, ware_named
from solo.referee.talk.answers import answer
from solo.referee.talk.events import ACTS, Addressing
from solo.referee.talk.finding import anyone_else, bare, person_here, says, this_scene, trade_of
from solo.referee.talk.greetings import greet, introduce
from solo.referee.talk.lies import accuse, cites_proof, read_their_face
from solo.referee.talk.news import asks_for_news, tell_the_news
from solo.referee.talk.obligations import debts_to
from solo.referee.talk.pleas import plead
from solo.referee.talk.prices import SELLERS, job_of, shop_of, weigh_gift
from solo.referee.talk.regard import regard
from solo.referee.talk.requests import serve
from solo.referee.talk.sayings import act_of
from solo.referee.talk.speech import called
from solo.referee.talk.state import Conversation, acquaintance_with
from solo.referee.talk.violence import assault
from solo.referee.talk.wants import offer_help
from solo.referee.town.homecoming import get_to_know
from solo.referee.world.people import people_here
from solo.referee.world.settlements import home_town, ruler_of
from solo.story.cast import Person

LONGEST_SPEECH = 2000
_LONGEST_NAME = 5  # words
_PLAIN_ACTS: dict[str, Callable[[Game, Person, Addressing], None]] = {
    "tell": courtesies.tell,
    "insult": courtesies.insult,
    "thank": courtesies.thank,
    "challenge": courtesies.challenge,
    "accuse": accuse,
    "read": read_their_face,
    "help": offer_help,
    "attack": assault,
    "console": courtesies.console,
    "agree": courtesies.agree,
    "decline": courtesies.decline,
    "farewell": courtesies.take_leave,
}
_NEED_NO_PARTY = ("ask", "greet", "thank", "tell", "insult", "console", "agree", "decline", "farewell")
# Acts that the words may make plainer.
_VAGUE = ("ask", "tell", "greet", "thank", "offer", "persuade", "demand-surrender")
_FOR_A_DEED = re.compile(r"(?<!offer)(?<!offers) to (?!(?:the|a|him|her|them|you|give|pay)\b)[a-z]")
_ASKING = re.compile(r"(?i)(who|what|where|when|why|how|which|if|whether)\b")
_DIRECT = re.compile(r"(?i)(is|are|was|were|do|does|did|has|have|can|will)\b|.*\b(you|your|i|we)\b|.*\?")


def _parted(game: Game, line: str) -> tuple[str, str]:
    """Who is addressed, and the topic. Without "about", the name ends where it stops naming someone."""
    parts = re.match(r'(?is)(.*?)(?:(?:^|\s+)about\s+|\s*:\s*|\s+(?=["“]))(.+)', line)
    if parts and (len(parts[1].split()) <= 1 or person_here(game, parts[1])):
        return parts[1], parts[2]
    words = line.split()
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        name = " ".join(words[:length])
        if words[length - 1].lower() not in ("to", "with", "the") and person_here(game, name):
            return name, " ".join(words[length:])
    return (parts[1], parts[2]) if parts else (line, "")


def _those_here(game: Game) -> list[tuple[str, str]]:
    return [(person.name, person.summary) for person in people_here(game) if person.active]


@command("talk", "Town, road", aliases=("speak",))
def talk(
    game: Game,
    name_about_topic: Annotated[str, text("NAME [about TOPIC]", _those_here)] = "",
    *,
    act: Annotated[str, one_of(ACTS, "act")] = "",
    words: Annotated[str, text("TEXT")] = "",
    gift: Annotated[str, text("COINS|ITEM")] = "",
    as_: Living | None = None,
    edge: Edge = NO_EDGE,
) -> None:
    """Talk to someone who is here: greet them, ask them anything, or try to sway them.

    With a topic it asks, and without one it greets. --act names anything else, such as haggle, bribe,
    threaten or accuse. --words is what is said, and --gift what is held out. An @ line does the same.

    /talk the innkeeper about who rules here
    /talk the smith --act haggle
    """
    if len(name_about_topic) + len(words) > LONGEST_SPEECH:
        raise Refusal(f"A speech holds at most {LONGEST_SPEECH:,} characters. Write the rest as prose.")
    whom, topic = _parted(game, name_about_topic)
    act = act or ("offer" if gift else "ask" if topic or words else "greet")
    actor = as_ or (game.lead if game.party else None)
    address = Addressing(whom, act, topic.strip('"“” '), words, gift, actor, edge, person_here(game, whom))
    if game.declared and (act == "offer" if gift else act in _VAGUE):
        address.act = _shown_by_the_words(game, address)
    if address.act == "surrender" and game.present.others:
        game.do(Intent("surrender"))
    elif not game.emit(address).taken:
        converse(game, address.person or anyone_else(game, whom), address)


def _shown_by_the_words(game: Game, address: Addressing) -> str:
    """A common saying has its own act, and whatever is said in answer to a refusal is an argument."""
    act, name = address.act, address.person.name if address.person else bare(address.whom)
    to_foes = game.present.others or captives_called(game, name) or (name and means_any(name))
    if not address.gift and (shown := act_of(address.words, name, foes=bool(to_foes))):
        return shown
    if act == "thank" and "?" in address.words:
        return "ask"
    refusals = [entry.cell for entry in this_scene(game)[:1] if entry.cell.outcome == "withheld"]
    pressed = any(not address.person or cell.data.get("speaker") == name for cell in refusals)
    if pressed and address.gift and not to_foes:
        return "bribe"
    return "persuade" if act == "tell" and pressed else act


def converse(game: Game, person: Person, address: Addressing) -> None:
    """Carries out what is said to anyone who isn't a foe."""
    if game.present.fighting:
        raise Refusal(f"{person.name} can't stop to talk in the middle of a fight. Finish it, or /flee.")
    if address.actor and address.actor.name == person.name:
        address.actor = next((member for member in game.able if member is not address.actor), None)
    if game.declared:
        address.words = _without_their_name(address)
    address.act = _meant(game, person, address)
    if not person.id and address.act not in ("ask", "greet", "thank", "farewell"):
        raise Refusal(f"{person.name} is yours to play, and needs no swaying. Write it as prose.")
    if address.act not in _NEED_NO_PARTY and not game.party:
        raise Refusal("That needs a character to do it. Roll one with /pc new, or ask the oracle with ?.")
    if game.mode == "preview" and person.id and not person.maker and game.is_new(person.id):
        person.name = trade_of(game, person) or "someone"  # the dice have yet to name them
    _round_out(game, person)
    _tell_the_deed(game, person, address)
    if address.act == "greet":
        game.foresee(cost=f"greets {person.name}")
        greet(game, person)
        return
    introduce(game, person)
    if serve(game, person, address):
        return
    if address.act == "ask":
        closed = address.topic and says(address.words.partition(address.topic[:12])[0][-9:], "whether")
        _ask(game, person, f"if {address.topic}" if closed else address.topic or address.words)
    elif address.act in _PLAIN_ACTS:
        _PLAIN_ACTS[address.act](game, person, address)
    else:
        _bargain(game, person, address)
    game.data["speaker"] = person.name


def _without_their_name(address: Addressing) -> str:
    """So that asking the horse dealer for a loan isn't asking for a horse."""
    whom = bare(address.whom)
    named = rf"(?i)\b(the )?{re.escape(whom)}\b(?!')"
    return re.sub(named, "them", address.words, count=1) if whom else address.words


def _round_out(game: Game, person: Person) -> None:
    """A hireling is only a name and a quirk, until someone talks to them."""
    if "Look" not in person.facts and person.facts.get("Role", "").startswith("hired as"):
        person.facts |= {"Look": game.flavour("Character look"), "Wants": game.flavour("Character want")}
        person.home = person.home or home_town(game).id


def _meant(game: Game, person: Person, address: Addressing) -> str:
    """The act, as the words show it: to ask for half the money now is to haggle."""
    act, said, job = address.act, address.said, job_of(game, person)
    offended = regard(game, person) < 0  # otherwise "sorry" is only manners
    groundless = act == "haggle" and not (job or shop_of(game, person) in SELLERS)
    if act == "surrender" or (game.declared and (groundless or act == "demand-surrender")):
        act = "ask" if "?" in said else "tell"  # it was only a word that they happened to use
    if act in ("demand-surrender", "ransom", "release"):
        raise Refusal(f"{person.name} is neither a foe nor a captive. Try --act persuade or --act threaten.")
    if act in ("ask", "tell", "challenge", "insult", "threaten") and says(said, "lying"):
        return "read" if act == "ask" and says(said, "watching") else "accuse"
    if act == "tell" and cites_proof(game, person, said):
        return "accuse"
    if act in ("ask", "tell", "greet", "persuade", "offer") and says(said, "sorry") and offended:
        return "apologise"
    if act in ("offer", "tell", "ask") and says(said, "repaying") and debts_to(game, person):
        address.gift = address.gift or f"{sum(debt.coins for debt in debts_to(game, person))} coins"
        return "offer"
    if act in ("offer", "persuade") and not address.gift and (says(said, "helping") or not said):
        return "help" if act == "offer" else act
    if act == "tell" and says(said, "pretending"):
        return "lie"
    if act in ("ask", "offer", "persuade", "tell") and not _ASKING.match(address.topic):
        if says(said, "borrowing"):
            return "borrow"
        if says(said, "discount") or (job and (says(said, "advance") or says(said, "raise"))):
            return "haggle"
    if act == "ask" and re.fullmatch(r"(?i)(us|me)?\W*", said):
        return "greet"
    if act == "ask" and re.match(r"to \w", address.topic) and not says(said, "telling"):
        return "persuade"
    if act in ("ask", "tell") and says(said, "greeting") and len((address.topic or said).split()) <= 2:
        return "greet"
    return {"arrest": "accuse", "recruit": "persuade", "guide": "persuade"}.get(act, act)


def _tell_the_deed(game: Game, person: Person, address: Addressing) -> None:
    """So that an export has both sides of the conversation."""
    if game.declared or not address.actor:
        return
    values = {"actor": address.actor, "name": called(game, person)}
    spoken = address.words or (address.topic if address.act == "ask" and _DIRECT.match(address.topic) else "")
    if spoken and not re.match(r"(?i)(to|that|for) ", spoken):
        stop = "" if spoken[-1] in ".?!" else "?" if address.act == "ask" else "."
        game.tell(game.phrase("talk.says", words=spoken.strip('"“”') + stop, **values))
    elif address.act == "ask":
        about = "" if _ASKING.match(address.topic) else "about "
        game.tell(game.phrase("talk.asks", question=f"{about}{address.said.rstrip('.')}.", **values))
    elif game.phrases.wordings(key := f"talk.deeds.{address.act}"):
        game.tell(game.phrase(key, gift=address.gift or "some coins", **values))
    game.who.append(address.actor.name)


def _ask(game: Game, person: Person, topic: str) -> None:
    game.foresee(cost=f"asks {person.name}")
    if game.in_town and not ruler_of(game, home_town(game)):
        get_to_know(game, home_town(game))
    game.outcome = tell_the_news(game, person) if asks_for_news(topic) else answer(game, person, topic)


def _bargain(game: Game, person: Person, address: Addressing) -> None:
    latest = game.the(Conversation)
    unnamed = address.act in ("haggle", "offer") and not ware_named(game, person, address.said, None)
    priced = unnamed and not _FOR_A_DEED.search(address.said) and figure_in(f"{address.gift} {address.said}")
    if priced and latest.person == person.id and (ware := ware_named(game, person, latest.topic, None)):
        address.words += f" {priced} for the {ware.name}"  # "I'll give you five", of what was just priced
    act, said, typed = address.act, address.said, address.gift
    sells = ware_named(game, person, said, None)
    if not typed and (
        act == "bribe" or (figure_in(said) and (act in ("offer", "promise") or (sells and act == "haggle")))
    ):
        typed = f"{figure_in(said) or ''} coins"
    elif not typed and act == "offer" and says(said, "drinks"):
        typed = "a drink"
    asked_for = act == "borrow" or (act == "haggle" and not sells)
    gift = weigh_gift(game, person, typed, in_hand=act != "promise") if typed and not asked_for else None
    pressing = bool(acquaintance_with(game, person).withheld)
    in_return = says(said, "in return") or bool(game.declared and _FOR_A_DEED.search(said))
    in_return |= bool(gift and ware_named(game, person, said, gift))
    if act == "offer" and gift and not in_return:
        courtesies.give(game, person, gift)
    elif act == "promise" and not (pressing or says(said, "in return")):
        courtesies.promise(game, person, address, gift)
    else:
        plead(game, person, address, aim_of(game, person, address, gift), gift)


@on(GivingAway)
def give_to_someone_here(game: Game, giving: GivingAway) -> None:
    if not giving.handled and not game.present.others and (person := person_here(game, giving.whom)):
        giving.handled = True
        giver = giving.giver.name if giving.giver else ""
        game.do(Intent("talk", person.name, giver, manner={"act": "offer", "gift": giving.thing}))
