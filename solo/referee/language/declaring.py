"""An action declared after @: run if it is plain, asked about if it is not, and always written down."""

from dataclasses import asdict

from solo.core.arguments import NO_EDGE, Edge
from solo.core.blocks import Text
from solo.core.declare import command
from solo.core.intent import Intent
from solo.referee.dungeon.here import inside
from solo.referee.dungeon.precautions import take_care
from solo.referee.dungeon.solutions import meant_for_a_piece
from solo.referee.game import Game
from solo.referee.language.answers import answer, opening_answer
from solo.referee.language.meanings import meaning
from solo.referee.language.performing import Performance, lines_of
from solo.referee.language.planning import choosing, plan
from solo.referee.language.surroundings import Surroundings, surroundings
from solo.referee.language.understanding import Understanding, understand
from solo.referee.party.arguments import Living
from solo.referee.things.inferences import asked_about
from solo.words import listed

_LONGEST_ORDER = 7  # words, in prose that reads like an action


def _as_written(sentence: str, actor: str, understood: Understanding) -> str:
    """For the journal, which must say who acts even if only `@(NAME)` or --as did."""
    if not actor or not understood.words or any(c.subject.name == actor for c in understood.clauses):
        return sentence
    verb = next((word for word in understood.words if not word.adverb), understood.words[0])
    told = verb.tense in ("s", "past") or (
        not verb.noun and verb.typed.islower() and verb.text.endswith(("s", "ed"))
    )
    return f"{actor} {sentence[0].lower()}{sentence[1:]}" if told else f"{actor}: {sentence}"


def _next_question(sentence: str, scene: Surroundings) -> Intent | None:
    """A bare question goes to whoever has just spoken."""
    speaker = next((cell.data.get("speaker") for cell in scene.recent[:1]), None)
    if not (speaker and sentence.endswith("?")) or scene.foes:
        return None
    return Intent("talk", f"{speaker} about {sentence}", manner={"act": "ask"})


def _declare(performance: Performance, understood: Understanding) -> None:
    game, scene = performance.game, performance.scene
    last = max((deed.clause.at for deed in understood.deeds), default=0)
    if game.choice and (opening := opening_answer(game.choice, understood, scene)):
        number, at = opening
        game.declared = True
        performance.carry_out([choosing(number, at), *plan(understood, scene, at)], last)
        return
    if game.choice and (number := answer(game.choice, understood, scene) or 0):
        game.do(Intent("choose", str(number)))
        return
    game.clear_the_way("do")
    if (here := inside(game)) and (said := meant_for_a_piece(here, performance.sentence)):
        game.declared = True
        game.do(Intent("try", said))
        return
    if steps := plan(understood, scene):
        game.declared = True
        if steps[0].verb in ("go", "sneak", "force", "open"):
            take_care(game, performance.sentence)
        performance.carry_out(steps, last)
        return
    mooted = [intent for deed in understood.mooted for intent in meaning(deed, scene).intents]
    if possible := performance.possible(performance.complete(mooted)):
        performance.offer("Nothing is done yet. Do it now?", possible, "Recorded, with no roll.")
    elif (question := _next_question(performance.sentence, scene)) and not scene.refusal(question):
        game.declared = True
        game.do(question)
    elif thing := asked_about(scene.things, performance.sentence):
        game.declared = True
        game.do(Intent("examine", thing))


@command("do", "Story")
def do(
    game: Game,
    sentence: str,
    *,
    as_: Living | None = None,
    with_: str = "",
    wait: bool = False,
    edge: Edge = NO_EDGE,
    **others: str | bool,
) -> None:
    """Declare an action in plain words; the same as starting the line with @.

    The sentence goes into the journal, and the command that it means is run. Any option that this command
    takes can be given here. Where it could mean two things you are offered both. What has no command is
    tried, as with /try, and a mere gesture is only written down.
    @ we look around
    """
    manner = {name: value for name, value in {**others, "wait": wait, **asdict(edge)}.items() if value}
    scene, actor = surroundings(game), as_.name if as_ else ""
    understood = understand(sentence, scene)
    _declare(Performance(scene, sentence, Intent("do", "", actor, with_, manner)), understood)
    game.blocks.insert(0, Text(_as_written(sentence, actor, understood), "action"))
    named = {clause.subject.name for clause in understood.clauses} | {actor}
    game.who += [member.name for member in scene.party if member.name in named]


def overhear(game: Game, text: str) -> str:
    """Only a short order is an action: "north", "attack goblin", or "I search" with no full stop."""
    if len(text.split()) > _LONGEST_ORDER or any(sign in text for sign in ',;:["“'):
        return ""
    scene = surroundings(game)
    understood = understand(text, scene)
    if len(understood.commands) != 1 or sum(clause.role != "purpose" for clause in understood.clauses) > 1:
        return ""
    subject, tense = understood.commands[0].clause.subject, understood.commands[0].clause.tense
    if tense != "base" or (subject.given and (not subject.speaking or text.endswith("."))):
        return ""
    intents, question, _ = meaning(understood.commands[0], scene)
    refused = not intents or game.refusal(Intent("do", text))
    return "" if refused else listed(lines_of(intents), "or" if question else "and")
