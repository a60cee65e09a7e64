"""The ``linreg-course`` command. Each subcommand imports what it needs, so that help is quick."""

import argparse
import contextlib
import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from .._support.locations import DEFAULT_WORK_FOLDER

if TYPE_CHECKING:
    from .._support.safe_writing import Delivery


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show is no error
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

    def command(name: str, run: Callable[..., object], summary: str) -> Callable[..., object]:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        return added.add_argument

    lab = command("lab", _lab, "init, then open JupyterLab; further options go to JupyterLab")
    init = command("init", _init, "copy the notebooks to a work folder; never overwrites changes")
    restore = command("restore", _restore, "init, then add the work from the site's lab")
    restore("file", type=_path, metavar="ZIP", help='from "Download my work"')
    for add in [lab, init, restore]:
        usual, about = str(DEFAULT_WORK_FOLDER), "the work folder (default: %(default)s)"
        add("folder", nargs="?", type=_path, default=usual, metavar="DIR", help=about)

    add = command("site", _site, "build the whole course as a website that needs no server")
    add("folder", type=_path, metavar="DIR", help="for the site's files")
    add("--pyodide", type=_path, metavar="FOLDER", help="take Pyodide from here: no download")
    add("--repository", metavar="URL", help="its address on GitHub, for links to Colab and Binder")

    add = command("assign", _assign, "make the notebook to hand out for an assignment")
    add("assignment", type=_path, metavar="FILE", help="the assignment's TOML file")
    add("--out", type=_path, required=True, metavar="DIR", help="for the notebook")

    add = command("test-questions", _test_questions, "find the faults in your own questions")
    add("file", type=_path, metavar="FILE", help="the Python file that holds them")

    add = command("grade", _grade, "mark a class's notebooks, and add them to the term's gradebook")
    about = "a folder or zip, as downloaded; without it, only your edits are taken in"
    add("submissions", nargs="?", type=_path, metavar="SUBMISSIONS", help=about)
    add("--out", type=_path, required=True, metavar="DIR", help="one folder for the whole term")
    add("--assignment", metavar="FILE", help="its TOML file, or the number of an exercise set")
    add("--roster", type=_path, metavar="CSV", help="the class, to list those with no work")
    add("--gradebook", type=_path, metavar="CSV", help="an export, to fill in as DIR/upload.csv")
    add("--column", default="", metavar="NAME", help="the column of that export to fill in")
    add("--unconfined", action="store_true", help="run students' code with all your own rights")

    add = command("export-gradescope", _export_gradescope, "write an autograder for Gradescope")
    add("assignment", metavar="FILE", help="its TOML file, or the number of an exercise set")
    add("--out", type=_path, default="autograder.zip", metavar="ZIP", help="default: %(default)s")
    add("--unconfined", action="store_true", help="grade even if Gradescope cannot confine code")

    add = command("export-nbgrader", _export_nbgrader, "write the exercises as an nbgrader course")
    add("folder", type=_path, metavar="DIR")

    add = command("analyze", _analyze, "apply the course's method to a table of your own")
    add("file", type=_path, metavar="FILE", help="a CSV, TSV or xlsx file")
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--out", type=_path, default="report.html", metavar="PAGE", help="default: %(default)s")
    add("--by", metavar="COLUMN", help="the group, such as a shop or a person")
    for name, about in [
        ("--time", "the time: a date, or a year and a month"),
        ("--ignore", "leave these out"),
        ("--keep", "use these as they are: not as ids, groups, time or leaks"),
        ("--categories", "treat these numbers as labels"),
    ]:
        add(name, nargs="+", action="extend", default=[], metavar="COLUMN", help=about)
    add("--ordered", action="store_true", help="the rows are in order of time")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--dayfirst", action="store_const", const=True, help="01/02/2024 is 1 February")
    add("--monthfirst", action="store_const", const=False, dest="dayfirst", help="it is 2 January")
    add("--sheet", metavar="NAME", help="the sheet of an xlsx file")
    add("--encoding", metavar="NAME", help="of the text, such as cp1250")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _init(options: argparse.Namespace) -> None:
    from .workfolder import prepare

    delivered = prepare(options.folder)
    print(f"Your work folder is {options.folder.resolve()}")
    _report(delivered)


def _report(delivered: "list[Delivery]") -> None:
    for action in ["added", "updated"]:
        if count := sum(file.action == action for file in delivered):
            print(f"Files {action}: {count}")
    for file in delivered:
        if file.action == "beside":
            print(f"Your changes are kept. The course's newer version is beside them: {file.place}")


def _lab(options: argparse.Namespace) -> None:
    from .lab import launch

    _init(options)
    print("Opening JupyterLab. Keep this window open; to stop, press Ctrl+C twice.", flush=True)
    launch(options.folder, options.extra)


def _restore(options: argparse.Namespace) -> None:
    from .backup import restore

    packed = options.file.read_bytes()
    _init(options)
    print(restore(packed, options.folder))


def _site(options: argparse.Namespace) -> None:
    with _libraries("Building the site", "site"):
        from .site.building import build

        print("Building the site. This can take a few minutes.", flush=True)
        build(options.folder, options.pyodide, options.repository)
    print(f'To try it, run:  python -m http.server --bind 127.0.0.1 -d "{options.folder}"')
    print("Then open http://127.0.0.1:8000 in your browser.")


def _assign(options: argparse.Namespace) -> None:
    from ..classroom import assignment, handout

    chosen = assignment.load(options.assignment)
    written = handout.write(chosen, options.out)
    print(f"{chosen.title}: {sum(chosen.points.values()):g} points.")
    if written.kept:
        print(f"{chosen.key}.ipynb has been edited, so it was left as it is.")
    print(f"Hand out this file, and no other: {options.out / written.place}")


def _test_questions(options: argparse.Namespace) -> int:
    from ..classroom import own_questions, vetting

    questions, _ = own_questions.read(options.file)
    found = {name: vetting.faults(question) for name, question in questions.items()}
    for name, faults in found.items():
        print(f"{name}: {' '.join(faults) or 'no fault found'}")
    return int(any(found.values()))


@contextlib.contextmanager
def _libraries(job: str, extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ValueError(
            f"{job} needs more libraries, and {error.name} is not installed. In your clone of "
            f'the course, with this environment active, run:  python -m pip install ".[{extra}]"'
        ) from None


def _grade(options: argparse.Namespace) -> int:
    try:
        with _libraries("Grading", "grading"):
            from ..classroom.grading import grade, named

            assignment = named(options.assignment) if options.assignment else None
            lists = options.roster, options.gradebook, options.column
            grade(options.submissions, options.out, options.unconfined, assignment, *lists)
    except KeyboardInterrupt:
        print("\nStopped. What was finished is kept: run the same command to go on.")
        return 130
    print(f"Gradebook: {options.out / 'grades.csv'}")
    print(f"The class: {options.out / 'class.html'}")
    print(f"Feedback:  {options.out / 'feedback'}")
    return 0


def _export_gradescope(options: argparse.Namespace) -> None:
    with _libraries("Grading", "grading"):
        from ..classroom.gradescope import export

        points = export(options.assignment, options.out, options.unconfined)
    print(f"Upload {options.out} as the autograder, and give it {points:g} points.")
    print("It holds your questions' solutions, so keep it from students.")


def _analyze(options: argparse.Namespace) -> None:
    from ..own_data.method import analyze
    from ..own_data.page import check_destination

    check_destination(options.out, options.file, options.target)  # before the work, not after it
    ours = {"run", "extra", "file", "out"}
    report = analyze(options.file, **{k: v for k, v in vars(options).items() if k not in ours})
    saved = report.save(options.out)
    print(f"{report}\n\nThe full report: {saved}")


def _export_nbgrader(options: argparse.Namespace) -> None:
    from ..classroom.nbgrader_course import export

    _report(export(options.folder))
    print(f"In {options.folder}, go on with:  nbgrader generate_assignment 01_baselines")
