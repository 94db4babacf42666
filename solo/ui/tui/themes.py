"""The two themes: lamplight on slate, and ink on paper."""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme


class Colours(NamedTuple):
    page: str
    panel: str
    chosen: str
    selection: str
    rule: str
    prose: str
    story: str
    result: str
    dim: str
    accent: str
    ask: str
    good: str
    bad: str
    odd: str


COLOURS = {
    "dark": Colours(
        page="#15171c", panel="#1d2027", chosen="#2c3039", selection="#3d4a66", rule="#454b59",
        prose="#f7f4ee", story="#d3cab8", result="#afb6c2", dim="#8a92a3",
        accent="#e5ab5f", ask="#86c8d6", good="#93cc8c", bad="#f08d82", odd="#c9a6ee",
    ),
    "light": Colours(
        page="#fbf8f1", panel="#f1ecdf", chosen="#e7dfca", selection="#c9d8ee", rule="#bfb6a1",
        prose="#14110c", story="#423b32", result="#414b5c", dim="#6b675e",
        accent="#96500a", ask="#0d6577", good="#276b2c", bad="#b02f24", odd="#7040a8",
    ),
}  # fmt: skip


def theme(name: str) -> Theme:
    colours = COLOURS[name]
    return Theme(
        name=name,
        dark=name == "dark",
        primary=colours.accent,
        foreground=colours.prose,
        background=colours.page,
        surface=colours.page,
        panel=colours.panel,
        secondary=colours.rule,
        variables={
            "input-selection-background": colours.selection,
            "input-cursor-background": colours.accent,
            "input-cursor-foreground": colours.page,
            "scrollbar": colours.rule,
            "scrollbar-background": colours.panel,
        },
    )


@cache
def styles(name: str) -> dict[str, Style]:
    """What each style name of a Span looks like."""
    c = COLOURS[name]
    inks = {"prose": c.prose, "action": c.prose, "consequence": c.prose, "story": c.story, "result": c.result}
    inks |= {"dim": c.dim, "note": c.dim, "detail": c.dim, "faint": c.rule, "question": c.ask}
    inks |= {"sign": c.accent, "bar": c.accent, "tag": c.accent, "good": c.good, "bad": c.bad, "odd": c.odd}
    strong = {"scene": c.accent, "here": c.accent, "key": c.accent, "heading": c.prose, "epitaph": c.story}
    return {
        **{style: Style(color=ink) for style, ink in inks.items()},
        **{style: Style(color=ink, bold=True) for style, ink in strong.items()},
        "prompt": Style(color=c.ask, italic=True),
        "private": Style(color=c.odd, italic=True),
        "emphasis": Style(color=c.prose, italic=True),
        "match": Style(color=c.accent, bold=True, underline=True),
        "panel": Style(bgcolor=c.panel),
        "chosen": Style(bgcolor=c.chosen),
        "selection": Style(bgcolor=c.selection),
    }
