"""The lab as a learner uses it. A new Python takes seconds, so each test is a whole visit."""

import base64
import io
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from linreg_course._support.locations import NOTEBOOKS
from linreg_course._support.markup import WIDGET
from linreg_course.app import backup, cli
from linreg_course.app.site import lab
from tools import hosting

LESSON, SET = "01_baselines.ipynb", "exercises/01_baselines.ipynb"
EXAMPLE = Path(__file__).parents[2] / "docs/example"
expect.set_options(timeout=120_000)


def read(page, name):
    """A file as the lab would open it, or None."""
    get = "name => jupyterapp.serviceManager.contents.get(name, {content: true})"
    return page.evaluate(f"{get}.then(file => file.content, () => null)", name)


def text_of(notebook):
    return "\n".join("".join(cell["source"]) for cell in notebook["cells"])


def show(page, name):
    page.evaluate("path => void jupyterapp.commands.execute('docmanager:open', {path})", name)
    hosting.wait_for_notebook(page, name)


def wait_for_autosave(page):
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty", polling=100)


def upload(page, name, content):
    """Returns what the learner is told."""
    with page.expect_file_chooser() as chooser:
        page.locator("#course-bar").get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.locator(".course-news")).to_be_visible()
    told = page.locator(".course-news span").inner_text()
    page.locator(".course-news button").click()
    return told


def next_version(site, tmp_path):
    """The site again, with one more line at the top of every notebook."""
    for name, original in lab.notebooks().items():
        notebook = json.loads(original.read_bytes())
        notebook["cells"][0]["source"] = ["A newer version. ", *notebook["cells"][0]["source"]]
        (copy := tmp_path / "sources" / name).parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(json.dumps(notebook), encoding="utf-8")
    shutil.copytree(site.folder / "runtime", tmp_path / "next/runtime")
    lab.write(tmp_path / "next", tmp_path / "sources")
    return tmp_path / "next"


def marks(submission, folder):
    (folder / "in").mkdir(parents=True)
    (folder / "in/ann.ipynb").write_bytes(submission)
    assert cli.main(["grade", str(folder / "in"), "--out", str(folder), "--unconfined"]) == 0
    return pd.read_csv(folder / "grades.csv")


def test_work_survives_and_moves_with_the_learner(browser, site, tmp_path):
    profile = tmp_path / "profile"
    solved = json.loads((NOTEBOOKS / SET.replace("exercises", "solutions")).read_bytes())["cells"]
    with hosting.host(site.folder) as own:
        with hosting.visitor(browser, profile) as context:
            hosting.open_in_lab(page := context.new_page(), own.url, LESSON)
            expect(page.locator("#course-bar")).to_contain_text("saved only in this browser")
            expect(page.locator(".course-wait")).to_contain_text("Python")
            expect(page.locator("mjx-container").first).to_be_attached()
            cells = hosting.run_cells(page)
            assert sum(size for _, _, size in own.sent) < 40e6
            assert [path for path, status, _ in own.sent if status == 404 and "where" in path] == []

            at = next(i for i, c in enumerate(cells) if "lc.experiments." in c["source"])
            page.evaluate("at => jupyterapp.shell.currentWidget.content.scrollToItem(at)", at)
            picture = page.locator(".lc-moving").first
            before = picture.inner_html()
            page.locator(".jp-OutputArea [type=range]").first.press("ArrowLeft")
            expect(picture).not_to_have_js_property("innerHTML", before)
            wait_for_autosave(page)
            still = read(page, LESSON)["cells"][at]["outputs"][-1]["data"]
            assert "image/png" in still and WIDGET not in still

            # The set, with its last answer left out. The lesson's Python is as good as a new one.
            last = max(i for i, cell in enumerate(solved) if "lc.check(" in "".join(cell["source"]))
            hosting.run_in_lab(page, "%reset -f")
            answered = hosting.run_cells(page, solved[: last - 1])
            page.evaluate(
                """async ([path, cells]) => {
                    const { contents } = jupyterapp.serviceManager;
                    const file = await contents.get(path, { content: true });
                    await contents.save(path, { ...file, content: { ...file.content, cells } });
                }""",
                [SET, answered],
            )
            hosting.run_cells(page, [*cells[:1], *hosting.code_cells("")])
            page.locator(".jp-CodeCell .cm-content").first.click()
            page.keyboard.type("mine = 'Zoë'; 6 * 7")
            page.keyboard.press("Shift+Enter")
            expect(page.locator(".jp-OutputArea-output")).to_have_text("42")
            wait_for_autosave(page)
            page.reload()
            hosting.wait_for_notebook(page, LESSON)
            expect(page.locator(".jp-Notebook")).to_contain_text("mine = 'Zoë'")
            show(page, "glossary.ipynb")  # only opened, which is enough to save a copy of it
            page.evaluate("jupyterapp.commands.execute('docmanager:save')")

        own.sent.clear()
        own.folder = next_version(site, tmp_path)
        with hosting.visitor(browser, profile) as context:
            hosting.open_in_lab(page := context.new_page(), own.url, LESSON)
            expect(page.locator(".course-news")).to_contain_text("01_baselines_new.ipynb")
            assert "mine = 'Zoë'" in text_of(read(page, LESSON))
            for name in ["glossary.ipynb", "review.ipynb", "01_baselines_new.ipynb"]:
                assert text_of(read(page, name)).startswith("A newer version.")
            with page.expect_download() as download:
                page.get_by_role("button", name="Download my work").click()
            packed = download.value.path().read_bytes()
            assert sum(size for path, _, size in own.sent if "/runtime/" in path) < 100_000

            # A second site on the same host has none of this, until the learner brings it.
            page.close()
            elsewhere = own.url.replace(hosting.SUBFOLDER, "/another/class/")
            hosting.open_in_lab(page := context.new_page(), elsewhere, LESSON)
            assert "mine" not in text_of(read(page, LESSON)).split()
            assert read(page, backup.PROGRESS) is None
            assert "progress has been added" in upload(page, "work.zip", packed)
            expect(page.locator(".jp-Notebook")).to_contain_text("mine = 'Zoë'")
            assert text_of(read(page, SET)) == text_of({"cells": answered})
            code = "import linreg_course as lc; print(lc.progress().table['marks'].sum())"
            shown = float(hosting.run_in_lab(page, code))

    work = tmp_path / "work"
    (tmp_path / "work.zip").write_bytes(packed)
    assert cli.main(["restore", str(tmp_path / "work.zip"), str(work)]) == 0
    scores = json.loads((work / ".linreg-course/progress.json").read_bytes())["scores"]
    graded = marks((work / SET).read_bytes(), tmp_path / "marks")
    assert 0 < shown == sum(scores.values()) == graded["score"].item()
    assert zipfile.ZipFile(io.BytesIO(packed)).read(SET) == (work / SET).read_bytes()


def test_a_handout_a_table_and_practice_work_on_a_phone(browser, site, tmp_path):
    assert cli.main(["assign", str(EXAMPLE / "homework3.toml"), "--out", str(tmp_path)]) == 0
    (handout,) = tmp_path.glob("*.ipynb")
    chance = np.random.default_rng(0)
    size = chance.integers(20, 120, 80)
    table = pd.DataFrame({"größe": size, "rent": 200 + 11 * size + chance.integers(-9, 9, 80)})
    table.to_excel(sheet := io.BytesIO(), index=False)
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

    with hosting.visitor(browser, **phone) as context:
        page = context.new_page()
        page.goto(f"{site.url}lite/lab/index.html")
        hosting.wait_for_notebook(page, "00_start_here.ipynb")
        page.evaluate("jupyterapp.shell.currentWidget.dispose()")
        upload(page, handout.name, handout.read_bytes())
        hosting.wait_for_notebook(page, handout.name)
        assert page.locator(".jp-Notebook:visible").bounding_box()["width"] > 330
        cells = json.loads(handout.read_bytes())["cells"]
        for cell in cells:
            cell["source"] = "".join(cell["source"]).replace('student_id=""', 'student_id="a1"')
        cells += hosting.code_cells(
            "def mae(y, predictions): return np.mean(np.abs(np.subtract(y, predictions)))",
            'homework.check("02.mae", mae)',
        )
        outputs = [
            out for cell in hosting.run_cells(page, cells) for out in cell.get("outputs", [])
        ]
        assert [out for out in outputs if out.get("name") == "stderr" or "ename" in out] == []
        assert "Correct" in outputs[-1]["data"]["text/plain"]

        # An older Excel writes Windows-1252, and every byte of that must arrive.
        old_excel = table.to_csv(index=False, sep=";").encode("cp1252")
        assert "5% flats.csv" in upload(page, "5% flats.csv", old_excel)
        assert "5% flats_2.csv" in upload(page, "5% flats.csv", b"x\n1\n")
        assert hosting.run_in_lab(
            page, "print(open('5% flats.csv', 'rb').read().hex())"
        ).split() == [old_excel.hex()]
        page.evaluate("jupyterapp.serviceManager.contents.delete('5% flats_2.csv')")
        assert (
            hosting.run_in_lab(page, "import os; print(os.path.exists('5% flats_2.csv'))")
            == "False\n"
        )

        hosting.run_cells(page, hosting.code_cells("form = lc.choose_table(); form"))
        with page.expect_file_chooser() as chooser:
            page.locator(".widget-upload").tap()
        chooser.value.set_files({"name": "flats.xlsx", "mimeType": "", "buffer": sheet.getvalue()})
        page.get_by_label("Predict").select_option("rent")
        page.get_by_role("button", name="Analy").tap()
        page.get_by_role("button", name="Save as a page").tap()
        expect(page.locator(".jp-OutputArea").first).to_contain_text(".html")
        code = """
for report in form.report, lc.analyze("5% flats.csv", "rent"):
    print(report.coefficients.loc["größe", "coefficient"])
print(*[name for name in os.listdir() if name.endswith(".html")])"""
        *slopes, saved = hosting.run_in_lab(page, code).split()
        assert np.allclose(np.float64(slopes), [np.polyfit(size, table["rent"], 1)[0]] * 2)
        assert "größe" in read(page, saved)

        hosting.run_cells(page, hosting.code_cells("lc.progress()"))
        page.get_by_role("checkbox", name="I have read lesson 02 ").tap()
        expect(page.get_by_role("checkbox", name="I have read lesson 02 ")).to_be_checked()
        hosting.run_cells(page, hosting.code_cells("lc.practice()"))
        panel = page.locator(".lc-panel")
        expect(panel.locator("[data-action=answer]").first).to_be_visible()
        for box in panel.locator("input").all():
            box.fill("1")
        panel.locator("[data-action=answer]").first.tap()
        expect(panel.locator("[data-turn]")).not_to_have_attribute("data-turn", "0")
        code = "from linreg_course.checker.progress import load; print(len(load()[0].skills))"
        assert hosting.run_in_lab(page, code) == "1\n"


def test_notebooks_take_turns_to_save_progress(page, site):
    """Each reads the file and writes it back, so without turns one would undo the other."""
    page.goto(f"{site.url}lite/lab/index.html?path=none")
    page.wait_for_function(
        "window.jupyterapp?.serviceManager.kernelspecs.specs?.kernelspecs.python"
    )
    page.evaluate(
        """async () => {
            const start = () => jupyterapp.serviceManager.kernels.startNew({ name: "python" });
            const kernels = await Promise.all([start(), start()]);
            const late = new Promise((_, fail) => setTimeout(fail, 180_000, "No end came."));
            const run = (code) => kernels.map((kernel) => kernel.requestExecute({ code }).done);
            const all = (code) => Promise.race([Promise.all(run(code)), late]);
            await all("import uuid; from linreg_course.checker.progress import save");
            await all("for _ in range(10): save(lambda past: past.goals.add(uuid.uuid4().hex))");
        }"""
    )
    assert len(json.loads(base64.b64decode(read(page, backup.PROGRESS)))["goals"]) == 20


def test_a_failed_download_is_explained(page, site, tmp_path):
    shutil.copytree(site.folder / "lite", tmp_path / "lite", copy_function=shutil.copy)
    shutil.copytree(
        site.folder / "runtime", tmp_path / "runtime", ignore=shutil.ignore_patterns("*.zip")
    )
    with hosting.host(tmp_path) as broken:
        hosting.open_in_lab(page, broken.url, LESSON)
        expect(page.locator(".course-news")).to_contain_text("Check your connection")
        expect(page.locator(".course-wait")).to_be_hidden()
        page.locator(".course-news button").click()
        (button := page.get_by_role("button", name="Download my work")).click()
        expect(page.locator(".course-news")).to_contain_text("Check your connection")
        expect(button).to_be_enabled()
