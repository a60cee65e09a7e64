"""The course's figures: ``from linreg_course import plots``.

Each function draws on the matplotlib axes ``ax`` (new ones by default) and returns them, so that
figures can be built up in layers. ``show`` finishes one. Importing this gives matplotlib the
course's look.
"""

from .basics import bars, curves, histogram, line, residuals, scatter, scoreboard
from .checks import *  # noqa: F403
from .columns import *  # noqa: F403
from .costs import *  # noqa: F403
from .houses import *  # noqa: F403
from .output import show
from .small_cases import deviations, guesses, miss_squares, misses
from .style import (
    BEST,
    DATA,
    MODEL,
    MUTED,
    OTHER,
    RESIDUAL,
    ZERO,
    label,
    name_axes,
    panels,
    point_at,
)
