"""Whose file is whose, from the paths in a download. In doubt, two files are two students."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath

MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_.*)?")
BLACKBOARD = re.compile(r"(?P<front>.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?P<file>[_.].*)")
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<when>[^-]*\d{4}.*?)(?: - .*)?")
_END = r"_(?:(?P<attachment>\d+)_.+|(?:text|link)\.html)"
CANVAS = re.compile(rf"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*){_END}")
CANVAS_GROUP = re.compile(rf"(?P<name>.+?_\d{{1,3}})_(?P<late>)(?P<id>[1-9]\d*){_END}")
CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<id>(?P<name>anon_[^\W_]{{5}})){_END}")

COURSE_FILE = re.compile(r"(0\d|1[0-4])[a-z]?_[a-z]+")
# Words that say what a file is, and not whose.
IMPERSONAL = re.compile(
    r"late|(re)?submissions?|submitted|downloads?|hw|homework|assignments?|exercises?|solutions?"
    r"|sets?|labs?|week|work|notebooks?|untitled|copy|of|new|old|final|draft|scratch|v|linreg"
    r"|coursework|glossary"
)


@dataclass(frozen=True)
class Owner:
    student: str
    id: str = ""
    late: str = ""  # "yes", "no", or "" where the download does not say
    system: str = ""
    when: str = ""  # the time of handing in, in ISO form
    attachment: str = ""  # Canvas numbers files in the order that they arrive
    email: str = ""

    @property
    def key(self) -> str:
        """The same for all of one student's files, and for nobody else's."""
        return f"{self.system}:{self.email or self.id or self.student}"


def owners(files: Collection[str], fallback: str) -> dict[str, Owner]:
    """``fallback`` names the student, if the whole download is one work folder."""
    paths = {file: PurePosixPath(file).parts for file in files}
    systems = [{file: one for file, parts in paths.items() if (one := _outermost(parts))}]
    systems += [_blackboard(paths), _canvas(paths)]
    found: dict[str, Owner] = {}
    # A student may give a file a name like another system's, so the commonest reading wins.
    for reading in sorted(systems, key=len, reverse=True):
        found = reading | found
    rest = {file: parts for file, parts in paths.items() if file not in found}
    if found:  # Brightspace adds a page of contents
        rest = {file: parts for file, parts in rest.items() if parts[-1] != "index.html"}
    found |= {file: Owner(name) for file, name in _by_layout(rest, [], fallback, not found)}
    for file, owner in found.items():
        if not owner.late and "late" in map(str.lower, paths[file][:-1]):
            found[file] = replace(owner, late="yes")
    return found


def is_notebook(file: str) -> bool:
    return ".ipynb" in PurePosixPath(file).name.lower()


def _outermost(parts: tuple[str, ...]) -> Owner | None:
    return next(filter(None, map(_from_folder, parts)), None)


def _from_folder(part: str) -> Owner | None:
    if match := BRIGHTSPACE.fullmatch(part):
        # The colon in the time is lost, or replaced, and some regions put the day first.
        text, when = re.sub(r"(\d\d?)[\W_]?(\d\d)\s([AP]M)$", r"\1:\2 \3", match["when"]), ""
        for form in ["%b %d, %Y", "%B %d, %Y", "%d %b, %Y", "%d %B, %Y", "%d %B %Y"]:
            with contextlib.suppress(ValueError):
                when = datetime.strptime(text, f"{form} %I:%M %p").isoformat()
        return Owner(match["name"], match["id"], system="Brightspace", when=when)
    if match := MOODLE.fullmatch(part):
        return Owner(match["name"], match["id"] or "", system="Moodle")
    return None


def _blackboard(paths: dict[str, tuple[str, ...]]) -> dict[str, Owner]:
    """The name is ``title_user``, and either may hold underscores. Receipts correct this guess."""
    found = {}
    for file, parts in paths.items():
        if match := next(filter(None, map(BLACKBOARD.fullmatch, parts)), None):
            with contextlib.suppress(ValueError):
                when = datetime.strptime(match["when"], "%Y-%m-%d-%H-%M-%S")
                found[file] = match["front"], when.isoformat()
    fronts = {front for front, _ in found.values()}
    endings = Counter(front.rpartition("_")[2] for front in fronts)
    users = {f: f if endings[end := f.rpartition("_")[2]] > 1 else end for f in fronts}
    return {
        file: Owner(users[front], users[front], system="Blackboard", when=when)
        for file, (front, when) in found.items()
    }


def _canvas(paths: dict[str, tuple[str, ...]]) -> dict[str, Owner]:
    """``hw_1_2_x.ipynb`` has Canvas's form too, so a name is believed only among its own kind."""
    folders: dict[tuple[str, ...], dict[str, Owner]] = defaultdict(dict)
    for file, parts in paths.items():
        for depth, part in enumerate(parts):
            if (part == parts[-1] or part.lower().endswith(".zip")) and (one := _in_canvas(part)):
                folders[parts[:depth]][file] = one
                break
    found: dict[str, Owner] = {}
    for folder, held in folders.items():
        names = {paths[file][len(folder)]: one for file, one in held.items()}
        uses = Counter(one for one in names.values() if one.attachment)
        # No two of Canvas's files share their numbers.
        held = {file: one for file, one in held.items() if uses[one] < 2}
        students = {one.student for one in names.values()}
        if len(students) == 1 and _is_impersonal(*students):
            continue
        alone = len(names) == len({parts[: len(folder) + 1] for parts in paths.values()})
        flagged = any(one.late == "yes" for one in held.values())
        if len(students) > 1 or alone or flagged or all(map(_is_impersonal, folder)):
            found |= held
    return found


def _in_canvas(name: str) -> Owner | None:
    match = CANVAS_ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name)
    # Of three numbers in a row, the first ends a group's name, or the last starts the file's.
    group = CANVAS_GROUP.fullmatch(name)
    if match and group and group["name"] == f"{match['name']}_{match['id']}":
        number = int(group["attachment"] or 0)
        match = group if not group["attachment"] or number > max(99, int(group["id"])) else match
    if not match or re.match(r"0\d", match["attachment"] or ""):
        return None
    late, attachment = "yes" if match["late"] else "no", match["attachment"] or ""
    return Owner(match["name"] or match["id"], match["id"], late, "Canvas", attachment=attachment)


def _by_layout(
    paths: dict[str, tuple[str, ...]], above: list[str], fallback: str, outermost: bool
) -> Iterator[tuple[str, str]]:
    """The files in a folder of students, each with a name. ``above`` is the folder's own."""
    lessons = {m[1] for p in paths.values() if len(p) < 3 and (m := COURSE_FILE.match(p[-1]))}
    if outermost and len(lessons) > 2 and not _people(paths):
        yield from ((file, fallback) for file in paths)
        return
    children = _children(paths)
    for child, inside in children.items():
        name, only = _stem(child), outermost and len(children) == 1
        if not any(inside.values()):
            yield from ((file, "/".join([*above, name])) for file in inside)
        elif _is_impersonal(name) and (only or _people(inside) or name.lower() == "late"):
            yield from _by_layout(inside, above, fallback, only)
        elif len(_people(inside)) > (0 if re.match(r"(?i)section|class\b", name) else 1):
            yield from _by_layout(inside, above if only else [*above, name], name, only)
        else:
            yield from ((file, "/".join([*above, name])) for file in inside)


def _children(paths: dict[str, tuple[str, ...]]) -> dict[str, dict[str, tuple[str, ...]]]:
    children: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for file, parts in paths.items():
        children[parts[0]][file] = parts[1:]
    return children


def _people(paths: dict[str, tuple[str, ...]]) -> set[str]:
    """What in a folder holds a notebook and is named like a person. A work folder has nobody."""
    notebooks = {file: parts for file, parts in paths.items() if is_notebook(file)}
    if any(parts[0].startswith("00_start_here") for parts in notebooks.values()):
        return set()
    return {_stem(name) for name in _children(notebooks) if not _is_impersonal(name)}


def _is_impersonal(name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", _stem(name).lower())
    return bool(COURSE_FILE.match(name) or (words and all(map(IMPERSONAL.fullmatch, words))))


def _stem(name: str) -> str:
    return re.sub(r"(?i)(\.(ipynb|zip|pdf|html?|txt|json|py|docx?))+$", "", name) or name
