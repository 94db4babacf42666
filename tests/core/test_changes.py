from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from solo.core.changes import Change, differences, reversed_changes
from solo.core.state import Draft, Entity, MemoryState

values = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from(["a", "b"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=12,
)
entities = st.dictionaries(st.sampled_from("xyz"), values)


@settings(max_examples=300)
@given(entities, entities)
def test_changes_lead_from_one_value_to_the_other_and_back(was, now):
    state = MemoryState()
    state.entities["thing"] = deepcopy(was)
    changes = list(differences(["thing"], was, now))
    state.apply(changes)
    assert state.get("thing") == now
    state.apply(reversed_changes(changes))
    assert state.get("thing") == was


class Bag(Entity):
    KIND = "bag"
    hp: int = 0
    things: list[str] = []


def test_a_change_records_the_value_before_and_after():
    state = MemoryState()
    state.entities["bag:1"] = {"hp": 4, "things": ["rope", "torch", "pole"]}
    draft = Draft(state)
    bag = draft.get(Bag, "bag:1")
    bag.hp = 2
    bag.things.remove("torch")
    assert draft.changes() == [Change(["bag:1", "hp"], 4, 2), Change(["bag:1", "things", 1], was="torch")]


def test_looking_changes_nothing():
    draft = Draft(MemoryState())
    assert draft.the(Bag).hp == 0
    assert draft.changes() == []


def test_entities_come_oldest_first_past_nine():
    draft = Draft(MemoryState())
    for hp in range(12):
        draft.add(Bag(hp))
    assert [bag.hp for bag in draft.all(Bag)] == list(range(12))


def test_a_change_to_something_lost_is_passed_over():
    state = MemoryState()
    state.apply([Change(["bag:1", "hp"], 4, 2)])
    assert state.entities == {}
