"""Shell commands on whole campaigns: making, listing, moving, exporting, checking and repairing them."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from solo.core.blocks import Table
from solo.errors import Refusal
from solo.paths import Home, bundled_oracles, cache_folder
from solo.shell.printing import print_blocks, print_json, print_lines, progress_bar, warn
from solo.words import counted


def new(arguments: Namespace) -> None:
    from solo.notebook.notebook import Notebook
    from solo.referee.model.hero_design import HeroDesign

    options = ("hero_name", "calling", "pronouns", "short", "look", "background", "goal", "narration")
    design = HeroDesign(*(getattr(arguments, option) for option in options))
    hero = design if arguments.hero or any(design) else None
    if hero is not None and (arguments.empty or arguments.blank):
        raise Refusal("--empty and --blank start with no one. Leave them out to start with a hero.")
    home = Home(arguments.home)
    made = Notebook.create(
        home,
        arguments.name,
        arguments.rules,
        empty=arguments.empty,
        blank=arguments.blank,
        hero=hero,
        seed=arguments.seed,
    )
    with closing(made) as notebook:
        if arguments.json:
            print_json({"name": notebook.name, "rules": notebook.rules, "path": str(notebook.log.path)})
        else:
            print_blocks(notebook.log.head.blocks)
            print_lines(["", f'Saved as {notebook.log.path}. Play it with: solo play "{notebook.name}"'])


def listing(arguments: Namespace) -> None:
    from solo.log.summary import summary

    found = [summary(path) for path in Home(arguments.home).campaigns()]
    if arguments.json:
        print_json({"campaigns": [asdict(one) for one in found]})
    elif found:
        rows = [[s.label, s.rules, str(s.evening), f"{s.cells:,}", s.last_played[:10]] for s in found]
        print_blocks([Table(["Campaign", "Game", "Evening", "Cells", "Last played"], rows)])
        warn(f"{one.name}: {one.problem}" for one in found if one.problem)
    else:
        print("There are no campaigns yet. Start one with `solo`.")


def rename(arguments: Namespace) -> None:
    from solo.log.campaign_files import rename_campaign

    path = rename_campaign(Home(arguments.home), arguments.name, arguments.new)
    _print_path(arguments, path, f'Renamed. Play it with: solo play "{path.stem}"')


def copy(arguments: Namespace) -> None:
    from solo.log.campaign_files import copy_campaign

    path = copy_campaign(Home(arguments.home), arguments.name, arguments.new)
    _print_path(arguments, path, f'Copied to {path}. Play it with: solo play "{path.stem}"')


def delete(arguments: Namespace) -> None:
    from solo.log.campaign_files import delete_campaign

    home = Home(arguments.home)
    path = delete_campaign(home, arguments.name)
    _print_path(arguments, path, f"Moved to {path}. To have it back, move that file into {home.journals}.")


def _print_path(arguments: Namespace, path: Path, sentence: str) -> None:
    print_json({"name": path.stem, "path": str(path)}) if arguments.json else print_lines([sentence])


def export(arguments: Namespace) -> None:
    from solo.export.book import render
    from solo.export.files import format_of, save_file
    from solo.export.options import Options
    from solo.export.vault import save_vault
    from solo.notebook.notebook import Notebook
    from solo.shell.opening import opened

    path = None if arguments.output in (None, "-") else Path(arguments.output).expanduser()
    chosen = arguments.format or ("json" if arguments.json and not path else format_of(path or Path()))
    options = Options(chosen, arguments.depth, arguments.evenings, appendices=not arguments.no_appendices)
    progress = progress_bar("Exporting")
    with opened(Notebook, arguments, arguments.name) as notebook:
        log, game = notebook.log, notebook.view()
        if arguments.split:
            saved = save_vault(log, game, options, path, arguments.force, progress)
        elif path:
            saved = save_file(log, game, options, path, arguments.force, progress)
        else:
            sys.stdout.writelines(render(log, game, options, None if sys.stdout.isatty() else progress))
            return
    if arguments.json:
        print_json(saved.as_json())
    else:
        print_lines([f"Exported to {saved.path}", *saved.remarks()])


def verify(arguments: Namespace) -> bool:
    from solo.log.verify import verify

    path = Home(arguments.home).existing_journal(arguments.name)
    verdict = verify(path, progress_bar("Checking"))
    if arguments.json:
        print_json({"ok": verdict.ok, **asdict(verdict)})
    else:
        state = "is whole" if verdict.ok else "has faults"
        print_lines([f"{path.stem} {state}: {counted(verdict.cells, 'cell')}.", *verdict.notes])
    warn(verdict.problems)
    return verdict.ok


def repair(arguments: Namespace) -> None:
    from solo.log.repair import repair
    from solo.notebook.registry import entity_kinds

    path = Home(arguments.home).existing_journal(arguments.name)
    done = repair(path, rewind=arguments.rewind, kinds=entity_kinds())
    print_json({"done": done}) if arguments.json else print_lines(done)


def paths(arguments: Namespace) -> None:
    home = Home(arguments.home)
    places = {"home": home.root, "journals": home.journals, "oracles": home.oracles, "exports": home.exports}
    places |= {"trash": home.trash, "cache": cache_folder(), "bundled": bundled_oracles()}
    if arguments.json:
        print_json({name: str(path) for name, path in places.items()})
    else:
        print_lines(f"{name:9} {path}" for name, path in places.items())
