"""Getting Pyodide, sharing a folder with other files, and the links to Colab and Binder."""

import hashlib
import json
import re
from urllib.parse import unquote

import nbformat
import pytest

from linreg_course.app.site import building, elsewhere, lab, pyodide
from tools import hosting


def filled(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != building.LEDGER)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def makers(tmp_path, monkeypatch):
    """A local server in the place of Pyodide's, with one good file, one changed and one missing."""
    checksum = hashlib.sha256(b"right").hexdigest()
    monkeypatch.setattr(pyodide, "CHECKSUMS", dict.fromkeys(["good", "changed", "gone"], checksum))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with hosting.host(filled(tmp_path, {"good": "right", "changed": "wrong"})) as server:
        monkeypatch.setattr(pyodide, "MAKERS", server.url)
        yield server


@pytest.mark.parametrize("local", [False, True])
def test_only_the_pinned_files_of_pyodide_are_used(makers, local):
    folder = makers.folder if local else None
    assert pyodide.read("good", folder) == b"right"
    with pytest.raises(ValueError, match="changed has the wrong checksum"):
        pyodide.read("changed", folder)
    with pytest.raises(ValueError, match=r"Could not get .*gone .*--pyodide"):
        pyodide.read("gone", folder)
    assert len(makers.sent) == (0 if local else 3)


def test_a_failed_build_leaves_no_folder(makers, tmp_path):
    with pytest.raises(ValueError, match="wrong checksum"):
        building.build(tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_new_version_replaces_the_old_and_nothing_else(tmp_path):
    out = filled(tmp_path / "out", {"notes.txt": "mine", "lite/mine.css": "mine"})
    first = {"index.html": "1", "lite/same.js": "1", "lite/old.js": "1", "lite/edited.js": "1"}
    building.install(filled(tmp_path / "1", first), out)
    filled(out, {"lite/edited.js": "mine"})
    date = (out / "lite/same.js").stat().st_mtime_ns
    building.install(
        filled(tmp_path / "2", second := {"index.html": "2", "lite/same.js": "1"}), out
    )
    assert contents(out) == second | dict.fromkeys(
        ["notes.txt", "lite/mine.css", "lite/edited.js"], "mine"
    )
    assert (out / "lite/same.js").stat().st_mtime_ns == date


@pytest.mark.parametrize("mine", ["index.html", "lite", "index.html/inside.txt"])
def test_a_file_in_the_way_stops_the_build_before_any_change(tmp_path, mine):
    out = filled(tmp_path / "out", {mine: "mine"})
    site = filled(tmp_path / "site", {"a.html": "1", "index.html": "1", "lite/lab/x.js": "1"})
    with pytest.raises(ValueError, match="would replace files of your own"):
        building.install(site, out)
    assert contents(out) == {mine: "mine"}


@pytest.mark.parametrize("ending", ["", "/", ".git"])
def test_links_to_colab_and_binder(ending):
    links = elsewhere.Repository.at(f"https://github.com/OWNER/NAME{ending}")
    assert links.colab("exercises/a.ipynb") == (
        "https://colab.research.google.com/github/OWNER/NAME/blob/colab/exercises/a.ipynb"
    )
    assert links.binder("a.ipynb") == (
        "https://mybinder.org/v2/gh/OWNER/NAME/HEAD?labpath=notebooks%2Fa.ipynb"
    )


@pytest.mark.parametrize(
    "address", ["OWNER/NAME", "https://github.com/OWNER", "https://github.com/a/b;ls"]
)
def test_any_other_address_is_refused(address):
    with pytest.raises(ValueError, match="not a repository"):
        elsewhere.Repository.at(address)


def test_a_colab_copy_installs_the_course_and_its_links_lead_to_other_copies(tmp_path):
    elsewhere.write(tmp_path, links := elsewhere.Repository("OWNER/NAME"))
    targets = set()
    for name, original in lab.notebooks().items():
        nbformat.validate(copy := nbformat.read(tmp_path / "colab" / name, 4))
        first, *rest = copy.cells
        assert "--no-deps https://github.com/OWNER/NAME/archive/HEAD.zip" in first.source
        assert "anywidget" in first.source and "jupyterlab" not in first.source
        assert len(rest) == len(json.loads(original.read_bytes())["cells"])
        text = " ".join(cell.source for cell in rest if cell.cell_type == "markdown")
        targets |= set(re.findall(r'(?:\]\(|href=")([^)#"]+\.ipynb)', text))
    assert targets and targets <= set(map(links.colab, lab.notebooks()))


def test_every_link_in_the_labs_notebooks_leads_to_a_notebook_there(site):
    files = site.folder / "lite/files"
    assert {path.relative_to(files).as_posix() for path in files.rglob("*.ipynb")} == {
        *lab.notebooks()
    }
    for path in files.rglob("*.ipynb"):
        cells = nbformat.read(path, 4).cells
        text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
        for target in re.findall(r"\]\((?!https?:)([\w./%-]+\.\w+)[)#]", text):
            assert (path.parent / unquote(target)).is_file(), (path.name, target)
