"""The ``linreg-course`` command. Each subcommand imports what it needs, so that help is quick."""

import argparse
import sys
from pathlib import Path

from .locations import DEFAULT_WORK_FOLDER


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    extra: list[str] = []
    if arguments[:1] == ["lab"] and not {"-h", "--help"} & set(arguments):
        # All that follows the folder is JupyterLab's: in "--port 9000", 9000 is not a folder.
        ours = 2 if arguments[1:] and not arguments[1].startswith("-") else 1
        arguments, extra = arguments[:ours], arguments[ours:]
    options = _parser().parse_args(arguments, argparse.Namespace(extra=extra))
    try:
        return options.run(options) or 0
    except (ValueError, OSError) as error:
        print(f"linreg-course: {error}", file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("linreg-course", description="Learn linear regression.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, run, summary in [
        ("lab", _lab, "init, then open JupyterLab; further options go to JupyterLab"),
        ("init", _init, "copy the notebooks to a work folder; never overwrites your changes"),
    ]:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(run=run)
        command.add_argument(
            "folder", nargs="?", type=_path, default=str(DEFAULT_WORK_FOLDER), metavar="DIR",
            help="the work folder (default: %(default)s)",
        )  # fmt: skip
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _init(options: argparse.Namespace) -> None:
    from .workfolder import prepare

    changes = prepare(options.folder)
    print(f"Your work folder is {options.folder.resolve()}")
    for names, verb in [(changes.added, "added"), (changes.updated, "updated")]:
        if names:
            print(f"Notebooks {verb}: {len(names)}")
    for name in changes.beside:
        print(f"Your changes are kept. The course's newer version is beside them: {name}")


def _lab(options: argparse.Namespace) -> None:
    from .lab import launch

    _init(options)
    print("Opening JupyterLab. Keep this window open; to stop, press Ctrl+C twice.", flush=True)
    launch(options.folder, options.extra)
