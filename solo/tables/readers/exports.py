"""JSON from other tools: one document, or a pack with one on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from solo.errors import Refusal
from solo.tables.build import Builder, Entry
from solo.tables.readers import datasworn, foundry
from solo.tables.readers.markup import as_typed
from solo.tables.readers.nesting import parsed

_SURROGATE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\\\|(\\ud[89a-f]..)")


def read(text: str, builder: Builder) -> None:
    # Half an emoji, which JavaScript will write, can't be saved or shown.
    text = _SURROGATE.sub(lambda found: "\ufffd" if found[1] else found[0], text)
    data = _documents(text, builder)
    if isinstance(data, list) and data and all(isinstance(row, str) for row in data):
        builder.add("", [Entry(as_typed(row)) for row in data if row.strip()])
        return
    found = list(_tables(data, ""))
    foundry.add_tables([table for table, _ in found if "results" in table], builder)
    datasworn.add_tables([(table, within) for table, within in found if "results" not in table], builder)
    if not found and text.strip():
        builder.warn(builder.stem, "JSON must be a Foundry RollTable or hold Datasworn oracles.")


def _documents(text: str, builder: Builder) -> Any:
    try:
        return parsed(json.loads, text) if text.strip() else None
    except ValueError as error:
        lines = [
            (number, line.strip(" \t,"))
            for number, line in enumerate(text.split("\n"), 1)
            if line.strip(" \t,")
        ]
        if len(lines) < 2 or sum(line[0] + line[-1] == "{}" for _, line in lines) * 2 < len(lines):
            raise Refusal(f"it isn't valid JSON. {error}. Mend that, or export it again.") from error
    documents = []
    for number, line in lines:
        try:
            documents.append(parsed(json.loads, line))
        except ValueError:
            builder.warn(f"line {number}", "it isn't valid JSON, so it is left out.")
    return documents


def _tables(data: Any, collection: str) -> Iterator[tuple[dict[str, Any], str]]:
    """Each table wherever it lies, with the name of the collection that holds it."""
    if isinstance(data, dict):
        rows = data.get("results", data.get("rows"))
        if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
            yield data, collection
        elif data.get("$$deleted"):
            yield {**data, "results": []}, collection
        else:
            for inner in data.values():
                yield from _tables(inner, str(data.get("name") or collection))
    elif isinstance(data, list):
        for inner in data:
            yield from _tables(inner, collection)
