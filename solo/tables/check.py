"""What a file holds, and what is wrong with it."""

from pathlib import Path
from typing import Any, NamedTuple

from solo.tables.index import TableFile
from solo.tables.library import Library
from solo.tables.model import Table, readable
from solo.tables.readers.files import read_file


class Report(NamedTuple):
    tables: list[Table]
    warnings: list[str]

    def as_json(self) -> dict[str, Any]:
        tables = [
            {
                "name": table.name,
                "dice": table.dice,
                "rows": [{"min": row.low, "max": row.high, "text": readable(row.text)} for row in table.rows],
            }
            for table in self.tables
            if not table.is_column
        ]
        return {"tables": tables, "warnings": self.warnings}

    def lines(self) -> list[str]:
        lines = []
        for table in self.tables:
            rows = f"{table.dice}, {len(table.rows):,} row{'s' * (len(table.rows) != 1)}"
            lines.append(f"{'  ' * table.is_column}{table.name} ({rows if table.rows else 'generator'})")
        return lines + ([f"Warning: {warning}" for warning in self.warnings] or ["No faults found."])


def check_file(path: str | Path, library: Library) -> Report:
    """Links are looked for in the file, then in the library. Refuses a file that holds no table."""
    path = Path(path).expanduser()
    tables, warnings = read_file(path)
    return Report(tables, warnings + library.link_faults(TableFile.holding(str(path), "", tables)))
