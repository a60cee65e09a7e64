"""Pictures as files of their own, so that a page's text comes first."""

import base64
import hashlib
import io
import re
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path

from PIL import Image

from ....experiments.engine.still import INVITATION, caption
from ....plots.output import SHARPNESS


@dataclass(frozen=True)
class Pictures:
    site: Path
    root: str  # the way from the page to the site's folder

    def tag(self, png: bytes, alt: str) -> str:
        name = f"_images/{hashlib.sha256(png).hexdigest()[:16]}.png"
        (self.site / name).parent.mkdir(parents=True, exist_ok=True)
        (self.site / name).write_bytes(png)
        width, height = (side // SHARPNESS for side in Image.open(io.BytesIO(png)).size)
        size = f'width="{width}" height="{height}"'
        return f'<img src="{self.root}{name}" alt="{escape(alt)}" {size} loading="lazy">'

    def moved_out(self, html: str) -> str:
        """The same HTML, with a file in place of each picture that it holds."""

        def as_file(found: re.Match[str]) -> str:
            alt = re.search(r'alt="([^"]*)"', found[0])
            return self.tag(base64.b64decode(found[1]), unescape(alt[1]) if alt else "")

        return re.sub(r'<img [^>]*src="data:image/png;base64,([^"]*)"[^>]*>', as_file, html)

    def still(self, png: bytes, text: str) -> tuple[str, str]:
        """An experiment's picture and its goal, without the caption that says to run a cell."""
        description, _, rest = text.partition(INVITATION)
        lines = (INVITATION + rest).splitlines()
        picture, file = Image.open(io.BytesIO(png)), io.BytesIO()
        cut = int(caption(lines).get_figheight() * 100 * SHARPNESS)
        picture.crop((0, 0, picture.width, picture.height - cut)).save(file, "PNG")
        *numbers, goal = rest.strip().splitlines()
        return self.tag(file.getvalue(), description + ". ".join(numbers)), goal
