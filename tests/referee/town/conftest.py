import pytest


@pytest.fixture
def t(start):
    """A fighter with 1,000 coins and a thief with none, in a town that has no story yet."""
    t = start(empty=True)
    t("/pc new Ash --class fighter --hp 8 --coins 1000 --no-gear")
    t("/pc new Bel --class thief --hp 8 --coins 0 --no-gear")
    t.coins = lambda: sum(member.coins for member in t.game.party)
    t.suggested = lambda: [suggestion.line for suggestion in t.notebook.suggestions()]
    return t
