import pytest

from solo.export.book import render
from solo.export.options import Options


@pytest.fixture
def book():
    """A player's campaign, exported."""

    def exported(player, format="markdown", depth="rolls", evenings=""):
        return "".join(render(player.notebook.log, player.game, Options(format, depth, evenings)))

    return exported
