"""Check that the pinned libraries have wheels for every learner's system, without installing any.

python tools/check_wheels.py [CONSTRAINTS]
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
SYSTEMS = {  # uv's name for each that docs/setup.md promises
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on Arm": "aarch64-pc-windows-msvc",
    "Intel Mac": "x86_64-apple-darwin",
    "Apple silicon Mac": "aarch64-apple-darwin",
    "Linux": "x86_64-manylinux_2_28",
    "Linux on Arm": "aarch64-manylinux_2_28",
}


def trouble(pins: Path, platform: str) -> str:
    """Why the course and its grading extra cannot be installed there; empty if they can."""
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:"]
    what = [str(ROOT / "pyproject.toml"), "--extra", "grading", "--constraints", str(pins)]
    where = ["--python-platform", platform, "--python-version", PYTHON, "--python", sys.executable]
    done = subprocess.run([*resolve, *what, *where], capture_output=True, encoding="utf-8")
    return (done.stderr or "uv failed.") if done.returncode else ""


def main(pins: Path) -> int:
    status = 0
    for system, platform in SYSTEMS.items():
        why = trouble(pins, platform)
        print(f"{system}: FAILS\n{why}" if why else f"{system}: wheels for Python {PYTHON}")
        status |= bool(why)
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "constraints.txt"))
