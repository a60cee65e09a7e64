"""Record the README's animation from real JupyterLab:  python -m tools.record_animation"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tools import live

TARGET = Path(__file__).parents[1] / "docs/images/descent.gif"


def main() -> None:
    frames: list[Image.Image] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        live.serve(Path(folder)) as server,
        live.browser(height=1000) as page,
    ):
        code = "import linreg_course as lc\nlc.experiments.learning_rate()"
        live.open_cells(page, server, "descent.ipynb", [code])
        widget = page.locator(".lc-experiment")
        widget.locator("img").wait_for()

        def shoot(count: int = 1) -> None:
            page.wait_for_timeout(300)
            frames.extend([Image.open(io.BytesIO(widget.screenshot())).convert("RGB")] * count)

        rate, step = (widget.get_by_role("slider").nth(i) for i in (0, 1))
        shoot(5)
        step.press("Home")
        for _ in range(25):
            shoot()
            step.press("ArrowRight")
            step.press("ArrowRight")
        for key in ["ArrowRight"] * 9 + ["ArrowLeft"] * 3:  # up to divergence, and back to the goal
            rate.press(key)
            shoot(3)
        shoot(10)
        live.save_and_close(page)
    first, *rest = frames
    first.save(TARGET, save_all=True, append_images=rest, duration=130, loop=0)


if __name__ == "__main__":
    main()
