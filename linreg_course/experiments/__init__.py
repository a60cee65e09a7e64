"""The lessons' experiments. Each function returns a widget: ``lc.experiments.one_guess()``.

``engine`` does the drawing for all of them. The other files hold one lesson's experiments each.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
