"""The book's pages, held to the notebooks that they were made from. None of this starts Python."""

import ast
import json
import re
import shutil
import subprocess
import unicodedata
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from linreg_course._support.assembly import assemble
from linreg_course._support.locations import NOTEBOOKS
from linreg_course.app.site import book
from linreg_course.app.site.book.formulas import as_mathml, with_formulas
from linreg_course.app.site.book.recipe import recipe, statements
from linreg_course.app.site.elsewhere import Repository
from linreg_course.checker.question import Choice
from linreg_course.checker.sheet import all_sheets, find

PATHS = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("[!.]*/*.ipynb")]
CELLS = {
    path.relative_to(NOTEBOOKS).with_suffix("").as_posix(): nbformat.read(path, 4).cells
    for path in sorted(PATHS)
}
LESSONS = [name for name in CELLS if name[0].isdigit()]
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}


def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def pages(site):
    return {name: parsed(site.folder / f"{name}.html") for name in ["index", *CELLS]}


def calls(function, *names):
    sources = [cell.source for name in names for cell in CELLS[name] if cell.cell_type == "code"]
    return sum(len(re.findall(rf"(?m)^{re.escape(function)}", source)) for source in sources)


def test_every_link_and_file_is_there_and_nothing_comes_from_another_host(site, pages):
    ids = {site.folder / f"{k}.html": {e["id"] for e in v(id=True)} for k, v in pages.items()}
    for name, page in pages.items():
        here = site.folder / f"{name}.html"
        for tag in page.select("[href]:not(use), [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if url.netloc:
                assert tag.name == "a", (name, tag)
                continue
            target = (here.parent / unquote(url.path)).resolve() if url.path else here
            assert target.is_file() and target.is_relative_to(site.folder), (name, tag)
            assert not url.fragment or url.fragment in ids[target], (name, tag)
            for notebook in parse_qs(url.query).get("path", []):
                assert (
                    notebook == name.replace("solutions", "exercises") + ".ipynb" or name == "index"
                )


def test_next_leads_through_the_lessons_in_order_and_never_to_a_solution(site, pages):
    met = ["index"]
    while onward := pages[met[-1]].select_one("a.next-page"):
        target = ((site.folder / met[-1]).parent / onward["href"]).resolve()
        met.append(target.relative_to(site.folder).with_suffix("").as_posix())
    assert [name for name in met if name in LESSONS] == LESSONS
    assert set(met[1:]) == {name for name in CELLS if not name.startswith("solutions/")}


def test_each_page_has_all_that_its_notebook_has(pages):
    for name, cells in CELLS.items():
        article = pages[name].article
        assert article.h1.text.rstrip("#") == cells[0].source.splitlines()[0][2:]
        assert len(article.select(".experiment")) == calls("lc.experiments.", name), name
        assert len(article.select(".question")) == calls("lc.ask(", name), name
        for card in article.select(".question"):
            assert sum("✓ Correct" in str(state) for state in card("template")) == 1, name
        shown = [
            o.data for c in cells for o in c.get("outputs", []) if o.output_type == "display_data"
        ]
        described = [picture["alt"] for picture in article.select(".picture img")]
        assert {data["text/plain"] for data in shown if "image/png" in data} <= set(described), name
        assert all(picture["alt"] for picture in article("img")), name

        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        words = " ".join(
            text
            for text in article(string=True)
            if text.parent.name in ["p", "span", "strong", "em"]
            and not text.find_parent(["pre", "code"])
        )
        for amount in re.findall(r"\\\$</span>([\d,]*\d)", prose):
            assert f"${amount}" in article.text, (name, amount)
        assert not re.search(r"\\[a-z$]|\*\*|\]\(|\$[a-z]|\$\$", words), name
        assert not re.search("Not attempted|Run th(e|is) cell to|Box\\(children", article.text), (
            name
        )


def test_the_front_page_counts_what_is_there(pages):
    assert [fact.text for fact in pages["index"].select(".facts b")] == [
        f"{calls('lc.experiments.', *LESSONS)} experiments",
        f"{calls('lc.ask(', *CELLS)} quick questions",
        f"{sum(len(sheet.questions) for sheet in all_sheets() if sheet.intro)} exercises",
    ]


def test_a_page_with_all_its_pictures_is_under_one_and_a_half_megabytes(site, pages):
    font = next(site.folder.glob("_static/book-*/formulas.woff"))
    for name, page in pages.items():
        here = site.folder / f"{name}.html"
        used = [tag.get("src") or tag["href"] for tag in page.select("[src], [rel=stylesheet]")]
        files = {here, font, *((here.parent / urlsplit(url).path).resolve() for url in used)}
        assert sum(file.stat().st_size for file in files) < 1_450_000, name


def test_awkward_text_shows_as_jupyter_shows_it(tmp_path):
    text = r"""# 00 · Title

From \$5 to \$6, or $7 and $8, but $x_i < 2$.
[There](00_a.ipynb#Why-R²,-and-"how"?) [here](#Title-2)

<details><summary>Fold</summary>

**Bold** and $\bar y$, for \$9.

</details>

## Why R², and "how"?

## Title 2"""
    notebook = assemble([(True, text), (False, "print('```<b>$a$</b>')")])
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="```<b>$a$</b>\n")]
    nbformat.write(notebook, tmp_path / "00_a.ipynb")
    book.write(tmp_path / "site", Repository("some/one"), tmp_path)
    article = parsed(tmp_path / "site/00_a.html").article
    assert "From $5 to $6, or $7 and $8, but " in article.text
    assert article.math.text == "xi<2" and len(article("math")) == 2
    assert article.details.strong.text == "Bold" and article.details.math
    assert article.select_one("pre.output").text == "```<b>$a$</b>"
    links = {link.text: link["href"] for link in article("a")}
    assert article.find(id=links["There"].removeprefix("00_a.html#")).h2.text.startswith("Why R²")
    assert article.find(id=links["here"].removeprefix("#")).h2.text.startswith("Title 2")
    assert links["Open in the lab"] == "lite/lab/index.html?path=00_a.ipynb"
    assert links["Open in Colab"].endswith("/some/one/blob/colab/00_a.ipynb")
    assert "some/one" in links["Open in Binder"]


def test_the_site_s_font_has_every_sign_in_a_formula(site, pages):
    font = TTFont(next(site.folder.glob("_static/book-*/formulas.woff")))
    signs = {sign for page in pages.values() for formula in page("math") for sign in formula.text}
    invisible = {sign for sign in signs if unicodedata.category(sign) in ("Cf", "Cc", "Zs")}
    assert "MATH" in font and signs - invisible <= set(map(chr, font.getBestCmap()))


def test_a_formula_that_cannot_be_set_is_named():
    with pytest.raises(ValueError, match="nosuchsign"):
        as_mathml(r"\nosuchsign", block=False)


def test_formulas_in_an_output_leave_money_and_code_alone():
    plain = '<code>$a$</code><span class="tex2jax_ignore mathjax_ignore">$5 or $6</span>'
    html = with_formulas(f"<p>1 &lt; $x$ and $y$.{plain}</p>")
    assert html == f"<p>1 &lt; <math><mi>x</mi></math> and <math><mi>y</mi></math>.{plain}</p>"


FORMS = [
    "{0} = [{3}]", "{0} = {1} + [{3}]", "{0} += [{3}]", "{0}.append(len({1}))", "{0} = f()",
    "{0}[0] = {1}[-1] + 1", "{0}, {1} = {1} + [], {2} + []", "def f(): return {0} + [{3}]",
    "def f({0}=[{3}]): return {0} + {1}", "if len({1}) > 2: {0} = [{3}]",
    "for i in {1} + []: {0}.append(i)", "{0} = [i + len({2}) for i in {1}]",
    "{0} = list({{i: len({2}) for i in {1}}}.values())",
]  # fmt: skip
LINE = st.builds(
    str.format, st.sampled_from(FORMS), *[st.sampled_from("abc")] * 3, st.integers(0, 9)
)


@settings(max_examples=150)
@given(st.lists(LINE, min_size=3, max_size=9))
def test_a_recipe_gives_what_running_every_cell_gives(lines):
    def result(code):
        exec(code, names := {})
        return names["result"]

    whole = "\n".join(
        ["a = [1]; b = [2]; c = [3]", "def f(): return [4]", *lines, "result = a + f()"]
    )
    assert result(recipe(statements(whole))) == result(whole)


def test_a_recipe_leaves_out_what_is_not_needed():
    cells = "import m\nx = slow()\nm.draw(x)\n%time y = 2\ndef f(x): return x\nm.experiment(f)"
    assert recipe(statements(cells)) == ast.unparse(
        ast.parse("import m\ndef f(x): return x\nm.experiment(f)")
    )


def test_each_option_and_known_mistake_gets_its_own_reply_at_once(site, page):
    site.sent.clear()
    answered = 0
    for name in LESSONS[:: len(LESSONS) // 3]:
        page.goto(f"{site.url}{name}.html")
        for box in page.locator(".question").all():
            question = find(**json.loads(box.get_attribute("data-asked")))
            if not isinstance(question, Choice):
                for why, value in [*question.mistakes.items(), ("✓ Correct", question.value)]:
                    box.locator("input").fill(f"{round(value, 3):z,.12g}")
                    page.keyboard.press("Enter")
                    expect(box.locator(".lc-reply")).to_contain_text(why.replace("`", ""))
                continue
            for letter, reason in sorted(question.reasons.items(), key=lambda pair: not pair[1]):
                box.locator(f"[data-turn] [data-value={letter}]").press("Enter")
                reply = box.locator(".lc-reply:focus")
                expect(reply).to_contain_text(reason.replace("`", "") or "✓ Correct")
            assert box.locator(".lc-wrong:disabled").count() == len(question.options) - 1
            answered += 1
    page.goto(f"{site.url}01_baselines.html")
    page.get_by_role("button", name="Show the answer").first.click()
    expect(page.locator(".lc-reply")).to_contain_text("Answer:")
    assert answered and not [path for path, *_ in site.sent if "/runtime/" in path]


def test_search_finds_a_lesson_and_no_solution(site, page):
    page.goto(f"{site.url}exercises/01_baselines.html")
    page.get_by_placeholder("Search").fill("median")
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("finished")
    found = [link.get_attribute("href") for link in page.locator("ul.search a").all()]
    assert "01_baselines.html" in found and not [one for one in found if "solutions" in one]


def test_a_phone_s_menu_works_by_keyboard(site, page):
    page.set_viewport_size(PHONE)
    page.goto(f"{site.url}glossary.html")
    expect(page.get_by_placeholder("Search")).to_be_hidden()
    (icon := page.get_by_role("button", name="Menu: The course")).press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_placeholder("Search")).to_be_focused()
    page.keyboard.press("Escape")
    expect(icon).to_be_focused()


def test_no_page_is_wider_than_a_phone(site, page, pages):
    page.set_viewport_size(PHONE)
    page.goto(f"{site.url}glossary.html")
    right_edge = """async (article, html) => {
        article.innerHTML = html.replaceAll('"../_images/', '"_images/');
        article.querySelectorAll("details").forEach((fold) => (fold.open = true));
        await document.fonts.ready;
        return article.getBoundingClientRect().left + article.scrollWidth;
    }"""
    for name, whole in pages.items():
        html = whole.article.decode_contents()
        assert page.locator("article").evaluate(right_edge, html) <= PHONE["width"], name


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run(
        [shutil.which("npm"), "install", "-s", "--prefix", folder, "axe-core@4.14.2"], check=True
    )
    return folder / "node_modules/axe-core/axe.min.js"


@pytest.mark.parametrize(("name", "size", "scheme"), [
    ("index", LAPTOP, "light"),
    ("01_baselines", LAPTOP, "dark"),
    ("01_baselines", PHONE, "light"),
    ("exercises/02_metrics", PHONE, "dark"),
])  # fmt: skip
def test_axe_finds_no_fault(site, page, axe, name, size, scheme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site.url}{name}.html")
    page.add_script_tag(path=axe)
    faults = page.evaluate("""async () => {
        document.querySelectorAll("details").forEach((fold) => (fold.open = true));
        document.querySelector(".lc-option")?.click();
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        const { violations } = await axe.run({ resultTypes: ["violations"] });
        return violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]);
    }""")
    assert faults == []
