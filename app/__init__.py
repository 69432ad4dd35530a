"""The Matthews correlation coefficient, with its interval and its working.

Examples
--------
>>> import mcc_calculator as mcc
>>> mcc.from_counts(tp=50, tn=40, fp=10, fn=5).summary
'MCC ≈ 0.716 (95% interval: 0.557 to 0.830)'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .version import __version__

if TYPE_CHECKING:
    from .library.arrays import compare, evaluate
    from .library.figures import Figure
    from .library.files import SAMPLE_FILE, from_file
    from .library.inputs import InputError
    from .library.matrices import compare_counts, from_counts, from_matrix, from_text
    from .library.papers import reconstruct
    from .library.results import Comparison, Difference, Metric, Reconstruction, Result
    from .stats.interval import Interval

__all__ = [
    "SAMPLE_FILE",
    "Comparison",
    "Difference",
    "Figure",
    "InputError",
    "Interval",
    "Metric",
    "Reconstruction",
    "Result",
    "__version__",
    "compare",
    "compare_counts",
    "evaluate",
    "from_counts",
    "from_file",
    "from_matrix",
    "from_text",
    "reconstruct",
]
_HOMES = {
    ".library.arrays": ("compare", "evaluate"),
    ".library.figures": ("Figure",),
    ".library.files": ("SAMPLE_FILE", "from_file"),
    ".library.inputs": ("InputError",),
    ".library.matrices": ("compare_counts", "from_counts", "from_matrix", "from_text"),
    ".library.papers": ("reconstruct",),
    ".library.results": ("Comparison", "Difference", "Metric", "Reconstruction", "Result"),
    ".stats.interval": ("Interval",),
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loaded on first use, so that a program waits only for what it calls."""
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(home, __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
