from solo.core.changes import Change
from solo.core.state import Draft, MemoryState
from solo.story.threads import Thread


def test_in_play_follows_what_the_draft_closes_reopens_adds_and_removes():
    state = MemoryState()
    stored = {10: "open", 2: "open", 3: "closed", 4: "open", 5: "abandoned", 6: "open"}
    state.apply(
        Change([f"thread:{n}"], now={"name": str(n), "status": status}) for n, status in stored.items()
    )
    draft = Draft(state)
    assert [thread.name for thread in draft.in_play(Thread)] == ["2", "4", "6", "10"]
    draft.get(Thread, "thread:3").status = "open"
    draft.get(Thread, "thread:4").status = "closed"
    draft.remove(draft.get(Thread, "thread:6"))
    draft.add(Thread(name="new"))
    assert [thread.name for thread in draft.in_play(Thread)] == ["2", "3", "10", "new"]
