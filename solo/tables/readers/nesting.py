"""Parses TOML or JSON within the limit on nesting."""

from collections.abc import Callable
from typing import Any

from solo.errors import Refusal
from solo.tables.model import MAX_FILE_NESTING


def parsed(loads: Callable[[str], Any], text: str) -> Any:
    too_deep = Refusal(f"its data nests more than {MAX_FILE_NESTING} deep. Save just the tables.")
    try:
        data = loads(text)
    except RecursionError:
        raise too_deep from None
    level = [data]
    for _ in range(MAX_FILE_NESTING + 1):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise too_deep
    return data
