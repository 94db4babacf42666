"""Shell commands on the table library."""

from argparse import Namespace

from solo.core.blocks import Table
from solo.errors import Refusal
from solo.paths import Home
from solo.shell.printing import print_blocks, print_json, print_lines, warn
from solo.tables.library import Library
from solo.words import counted


def listing(arguments: Namespace) -> None:
    library, word = Library(Home(arguments.home)), " ".join(arguments.words)
    found = library.listing(word)
    if arguments.json:
        print_json({"tables": [one._asdict() for one in found], "warnings": library.warnings})
    elif found:
        rows = [[one.name, one.dice or "generator", str(one.rows or ""), one.source] for one in found]
        print_blocks([Table(["Table", "Dice", "Rows", "From"], rows)])
    else:
        print_lines([f'No table fits "{word}". `solo tables list` shows them all.'])
    warn(f"Warning: {warning}" for warning in library.warnings)


def check(arguments: Namespace) -> None:
    """With no file, checks the whole library."""
    from solo.tables.check import Report, check_file

    library = Library(Home(arguments.home))
    for file in arguments.words or [None]:
        report = check_file(file, library) if file else Report([], library.warnings)
        print_json(report.as_json()) if arguments.json else print_lines(report.lines())


def convert(arguments: Namespace) -> bool:
    """One file that is refused doesn't stop the others."""
    from solo.tables.convert import import_file

    done = True
    for file in arguments.words:
        try:
            path, tables, warnings = import_file(file, Home(arguments.home))
        except Refusal as refusal:
            warn([str(refusal)])
            done = False
            continue
        if arguments.json:
            print_json({"path": str(path), "tables": tables, "warnings": warnings})
        else:
            print_lines(
                [f"{file}: {counted(len(tables), 'table')} saved as {path}", *(f"  {t}" for t in tables)]
            )
            warn(f"Warning: {warning}" for warning in warnings)
    return done
