import pytest


@pytest.fixture
def t(start):
    """Two walkers with six rations, in fair weather."""
    t = start(empty=True)
    t("/rule weather off")
    t("/pc new Ash --class fighter --hp 10 --coins 0 --no-gear")
    t("/pc new Bel --class thief --hp 10 --coins 0 --no-gear")
    t("/take 6 rations")
    return t
