"""The helpers that the lessons share: ``import linreg_course as lc``.

In a notebook, ``lc.mse?`` shows what a helper does and ``lc.mse??`` shows its code.
Each part is loaded when it is first used; ``__init__.pyi`` lists the names.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
