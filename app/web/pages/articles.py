"""The guide and the methods page. Their numbers come from the calculator's own code."""

import json
from decimal import Decimal
from importlib.resources import files

from ...analysis.results import BinaryResult
from ...charts import cases, prevalence
from ...explain.interpretation import STRENGTH_LIMITS
from ...explain.language import message
from ...explain.report import BinaryReport
from ...exports.addresses import count_params
from ...stats.counts import Counts
from ...stats.metrics import METRICS
from ...teaching.examples import EXAMPLES, OPENING
from ..page import PlainPage

_COVERAGE = files(__name__.partition(".")[0]) / "data" / "coverage.json"


class Guide(PlainPage):
    path, template, name = "/guide", "guide", message("Guide to the MCC")

    def build(self) -> None:
        self.example = self._report(OPENING)
        self.reports = {key: self._report(x.counts) for key, x in EXAMPLES.items()}
        self.strength_limits = dict(
            zip("abcd", map(self.lang.numbers.exact, STRENGTH_LIMITS), strict=True)
        )
        self.swapped = self._report(EXAMPLES["fraud"].counts.swap_classes())
        self.matrix_chart = cases.named_cases(self.example)
        self.prevalence_chart = prevalence.against_prevalence(self.example, None)

    def _report(self, counts: Counts) -> BinaryReport:
        return BinaryReport(BinaryResult(counts), self.formatter)

    def try_link(self, counts: Counts) -> str:
        return self.visit.url("/", count_params(counts))


class Methods(PlainPage):
    path, template, name = "/methods", "methods", message("Methods")
    metrics, example = METRICS, OPENING
    misprint = Decimal("2725.85"), Decimal("0.715")
    """The denominator and result in a copy of the example that circulates."""

    def build(self) -> None:
        self.coverage = json.loads(_COVERAGE.read_bytes())
