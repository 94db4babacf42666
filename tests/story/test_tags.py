import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.story.tags import Count, find_tags, without_tags


@pytest.mark.parametrize(
    ("text", "kind", "name", "fields", "progress"),
    [
        ("[N:Jonah|wary]", "N", "Jonah", ("wary",), None),
        ("[n: Jonah  Reeve | wary | +hurt |]", "N", "Jonah Reeve", ("wary", "+hurt"), None),
        ("[#N:Jonah]", "N", "Jonah", (), None),
        ("[L:Room 12]", "L", "Room 12", (), None),
        ("[Thread:Find the heir|Open]", "Thread", "Find the heir", ("Open",), None),
        ("[Clock:Alarm 2/6]", "Clock", "Alarm", (), Count(2, 6)),
        ("[E:Phase 2 1 / 4]", "Clock", "Phase 2", (), Count(1, 4)),
        ("[Clock:Alarm 2/6→3/6]", "Clock", "Alarm", (), Count(3, 6)),
        ("[Clock:Alarm+1]", "Clock", "Alarm", (), Count(1, None, True)),
        ("[Track:Escape|3/8]", "Track", "Escape", ("3/8",), Count(3, 8)),
        ("[Timer:Dawn 3]", "Timer", "Dawn", (), Count(3)),
    ],
)
def test_a_tag_is_read(text, kind, name, fields, progress):
    (tag,) = find_tags(f"so {text}.")
    assert (tag.kind, tag.name, tag.fields, tag.progress) == (kind, name, fields, progress)
    assert (tag.start, tag.end) == (3, 3 + len(text))


@pytest.mark.parametrize(
    "text",
    [
        "[Jonah]",
        "[N:]",
        "[N:|wary]",
        "[N:Jonah",
        "[[N:Jonah]]",
        r"\[N:Jonah]",
        "[Note: buy rope]",
        "[Clock:Alarm 2/0]",
        "[Clock:Alarm 2/six]",
        "[Clock:2/6]",
        "[L:Old mill](mill.md)",
        f"[N:{'x' * 201}]",
    ],
)
def test_anything_else_is_text(text):
    assert find_tags(text) == []
    assert without_tags(text) == text


def test_prose_for_a_reader():
    text = "[N:Jonah|wary] waits at [L:the mill]. [Clock:Alarm 2/6] [Thread:The heir|Closed]"
    assert without_tags(text) == "Jonah waits at the mill. (Alarm 2/6; Thread: The heir, Closed)"


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(["[", "]", "[N:", "[Clock:", "|", "a", " ", "2", "/", "+", "\n"])).map("".join)
)
def test_spans_are_whole_tags_in_order(text):
    at = 0
    for tag in find_tags(text):
        assert at <= tag.start and text[tag.start] + text[tag.end - 1] == "[]" and tag.name
        at = tag.end
    assert without_tags(text).endswith(text[at:])
