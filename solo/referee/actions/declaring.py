"""An action declared after @."""

from solo.core.arguments import NO_EDGE, Edge
from solo.core.declare import command
from solo.referee.game import Game
from solo.referee.names import Living


@command("do", "Story")
def do(game: Game, sentence: str, *, as_: Living | None = None, edge: Edge = NO_EDGE) -> None:
    """Declare an action in plain words; the same as starting the line with @.

    @ Hild listens at the door
    """
    game.say(sentence, role="action")
    game.who += [as_.name] if as_ else []
