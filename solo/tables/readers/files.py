"""Picks the reader for a file."""

import re
from importlib import import_module
from pathlib import Path

from solo.errors import Refusal
from solo.tables.build import Builder
from solo.tables.decode import read_text
from solo.tables.model import MAX_LINES, Contents, without_controls

_READERS = {
    "toml": (".toml",),
    "markdown": (".md", ".markdown"),
    "spreadsheet": (".csv", ".tsv", ".tab", ".psv"),
    "exports": (".json", ".jsonl", ".ndjson", ".db"),
}


def read_file(path: Path) -> Contents:
    return read_tables(read_text(path), path.name)


def read_tables(text: str, file_name: str) -> Contents:
    """Every table in a file's text. Refuses a file that holds none."""
    file = Path(file_name)
    builder = Builder(file.stem)
    try:
        if "\0" in text:
            raise Refusal("it isn't plain text. Save it as CSV, Markdown or text, in UTF-8.")
        text = without_controls(re.sub(r"\r\r?\n|[\r\f\v]", "\n", text))
        if fenced := re.fullmatch(r"```\w*\n([^`]*)```", text.strip()):  # as copied from a chat
            text = fenced[1]
        reader = _reader(file.suffix.lower(), text)
        if reader != "exports" and text.count("\n") > MAX_LINES:
            raise Refusal(f"a file has at most {MAX_LINES:,} lines. Split it into smaller ones.")
        if reader != "toml":  # Word processors and web pages put these where a space was typed.
            text = re.sub(r"[\u00a0\u2007\u2009\u202f]", " ", text)
        import_module(f"solo.tables.readers.{reader}").read(text, builder)
    except Refusal as refusal:
        raise Refusal(f"Can't read {file_name}: {refusal}") from refusal
    if not builder.contents.tables:
        advice = builder.contents.warnings or ['Write one row a line, such as "1-3 Rain".']
        raise Refusal(f"There is no table in {file_name}. {' '.join(advice[:3])}")
    return builder.contents


def _reader(suffix: str, text: str) -> str:
    for reader, suffixes in _READERS.items():
        if suffix in suffixes:
            return reader
    # Notepad adds .txt to whatever it saves, so here the text has to speak for itself.
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return "exports"
    if re.search(r"(?m)^\[\[(?:table|generator)\]\]", text):
        return "toml"
    if re.search(r"(?m)^[ |:]{0,9}-{3,}[ :]{0,9}\||^##? \w.*\n+(?:[-*+]|1\.) ", text[:100_000]):
        return "markdown"
    return "plain"
