"""The files that we take from Pyodide's makers, each held to its checksum.

In ``pyodide.sha256``, the first four sums are those of the files in the makers' npm package,
pyodide 0.27.7. The others are from the ``pyodide-lock.json`` in that package.
"""

import hashlib
import http.client
import urllib.request
from pathlib import Path

VERSION = "0.27.7"
MAKERS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
_LINES = Path(__file__).with_name("pyodide.sha256").read_text(encoding="utf-8").splitlines()
CHECKSUMS = {name: checksum for checksum, name in map(str.split, _LINES)}


def read(name: str, folder: Path | None) -> bytes:
    """One file of Pyodide: from ``folder``, or else from its makers."""
    source = str(folder / name) if folder else MAKERS + name
    advice = f"Give --pyodide a folder that holds the full release of Pyodide {VERSION}."
    try:
        if folder:
            content = (folder / name).read_bytes()
        else:
            with urllib.request.urlopen(source, timeout=60) as response:
                content = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise ValueError(f"Could not get {source} ({error}). {advice}") from None
    if hashlib.sha256(content).hexdigest() != CHECKSUMS[name]:
        raise ValueError(f"{source} has the wrong checksum, so it was not used. {advice}")
    return content
