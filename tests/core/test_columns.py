from hypothesis import given
from hypothesis import strategies as st

from solo.core.changes import Change
from solo.core.columns import Column, links
from solo.core.state import Draft, MemoryState
from solo.story.cast import Person

IDS = st.sampled_from([f"fact:{n}" for n in (1, 2, 9, 10, 11, 100)])
VALUES = st.dictionaries(IDS, st.lists(st.sampled_from("abc"), max_size=3))


@given(VALUES, st.lists(st.tuples(VALUES, st.sets(IDS)), max_size=4))
def test_a_column_that_follows_changes_is_the_one_read_afresh(values, steps):
    column = Column.in_order(values)
    column.by(links)
    for changed, gone in steps:
        before, as_it_was = column, dict(column)
        column = column.updated(changed, gone - changed.keys())
        values = {id: value for id, value in values.items() if id not in gone} | changed
        assert before == as_it_was
    assert list(column.items()) == sorted(values.items(), key=lambda item: int(item[0][5:]))
    assert {key: set(ids) for key, ids in column.by(links).items()} == {
        key: {id for id in values if key in values[id]} for linked in values.values() for key in linked
    }


def test_finding_by_name_or_link_follows_the_draft():
    state = MemoryState()
    people = {1: ("Old Jonah", "town"), 2: ("Jonah Reed", "town"), 10: ("Ada", "town:2")}
    state.apply(Change([f"person:{n}"], now={"name": name, "home": at}) for n, (name, at) in people.items())
    draft = Draft(state)
    assert [one.id for one in draft.with_words(Person, "JONAH")] == ["person:1", "person:2"]
    draft.get(Person, "person:1").name = "Old Tom"
    draft.get(Person, "person:10").home = "town"
    draft.remove(draft.get(Person, "person:2"))
    assert draft.add(Person("Jonah", home="town")).id == "person:11"
    assert [one.id for one in draft.with_words(Person, "jonah")] == ["person:11"]
    assert (draft.named(Person, "old jonah"), draft.named(Person, "old tom").id) == (None, "person:1")
    assert [one.name for one in draft.linking(Person, "home", {"town"})] == ["Old Tom", "Ada", "Jonah"]
    assert set(draft.names(Person)) == {"old tom", "ada", "jonah"}
