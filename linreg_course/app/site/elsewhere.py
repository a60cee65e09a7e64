"""Colab and Binder, which both open a notebook from GitHub.

Binder builds ``environment.yml``. Colab has only the notebook, so ``colab/`` holds copies that
install the course. The Pages workflow puts that folder on the branch ``colab``.
"""

import importlib.metadata
import json
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urljoin

from .lab import notebooks

BRANCH = "colab"
ADDRESS = re.compile(r"https://github\.com/([A-Za-z0-9-]+/[\w.-]+?)(?:\.git)?/?", re.ASCII)
LINK = re.compile(r"(?<=\]\()([\w./-]+\.ipynb)(?=[#)])")  # in Markdown, to another notebook


@dataclass(frozen=True)
class Repository:
    name: str  # "OWNER/NAME"

    @classmethod
    def at(cls, address: str) -> "Repository":
        if not (found := ADDRESS.fullmatch(address)):
            raise ValueError(
                f"Colab opens notebooks from GitHub only, and {address} is not a repository "
                "there. Write it as https://github.com/OWNER/NAME."
            )
        return cls(found[1])

    @property
    def address(self) -> str:
        return f"https://github.com/{self.name}"

    def colab(self, notebook: str) -> str:
        place = f"{self.name}/blob/{BRANCH}/{quote(notebook)}"
        return f"https://colab.research.google.com/github/{place}"

    def binder(self, notebook: str) -> str:
        place = quote(f"notebooks/{notebook}", safe="")
        return f"https://mybinder.org/v2/gh/{self.name}/HEAD?labpath={place}"


def write(site: Path, repository: Repository) -> None:
    for name, original in notebooks().items():
        notebook = json.loads(original.read_bytes())
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = _relinked("".join(cell["source"]), name, repository)
        setup = {"cell_type": "code", "id": "install", "source": _installation(repository)}
        notebook["cells"].insert(
            0, setup | {"metadata": {}, "outputs": [], "execution_count": None}
        )
        copy = site / "colab" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(json.dumps(notebook, indent=1), encoding="utf-8")


def _relinked(text: str, name: str, repository: Repository) -> str:
    """Colab has no folder of notebooks, so a link to another one needs its whole address."""
    return LINK.sub(lambda link: urljoin(repository.colab(name), link[0]), text)


def _installation(repository: Repository) -> str:
    """A requirement with a condition is an extra, or Jupyter itself, which Colab has."""
    needs = [need for need in importlib.metadata.requires("linreg-course") or [] if ";" not in need]
    return (
        "# Run this cell first: it installs the course. Colab forgets your progress when it\n"
        "# disconnects. To keep your answers, choose File > Save a copy in Drive.\n"
        f"%pip install -q --no-deps {repository.address}/archive/HEAD.zip\n"
        f"%pip install -q {' '.join(map(json.dumps, needs))}"
    )
