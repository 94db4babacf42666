"""Blocks as plain text: for JSON, pipes, search and screen readers."""

from collections.abc import Iterable

from solo.core.blocks import Block, Listing, Meter, Picture, Stats, Table, Text
from solo.words import printable

SIGNS = {"question": "? ", "action": "@ ", "consequence": "=> ", "scene": "Scene: "}


def plain(blocks: Iterable[Block]) -> str:
    return printable("\n".join(line for block in blocks for line in _lines(block)))


def _lines(block: Block) -> list[str]:
    match block:
        case Text():
            aside = f"  ({block.aside})" if block.aside else ""
            return [
                f"{SIGNS.get(block.role, '')}{block.text}{aside}".removeprefix("  " if not block.text else "")
            ]
        case Stats():
            return [" · ".join(f"{label} {value}".strip() for label, value in block.pairs)]
        case Meter():
            return [f"{block.label} {block.value}/{block.maximum} {block.note}".strip()]
        case Listing():
            items = [
                f"  {f'{n}.' if block.numbered else '-'} {item}" for n, item in enumerate(block.items, 1)
            ]
            return [block.title, *items] if block.title else items
        case Table():
            return [block.title, *_grid(block)] if block.title else _grid(block)
        case Picture():
            return block.lines


def _grid(table: Table) -> list[str]:
    rows = [table.columns, *table.rows] if any(table.columns) else table.rows
    widths = [
        max((len(row[n]) for row in rows if n < len(row)), default=0) for n in range(len(table.columns))
    ]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
