"""What a paper's figures allow, in careful sentences: "none" can read as an accusation."""

from collections.abc import Iterable
from functools import cached_property

from ..analysis.results import BinaryResult
from ..options.reconstruction import Printed, ReportedFigures
from ..stats.coefficient import mcc
from ..stats.counts import Counts
from ..stats.estimate import estimate
from ..stats.interval import DEFAULT_LEVEL, Interval
from ..stats.reconstruction import reconstruct
from ..stats.reconstruction.search import Fits
from ..stats.reconstruction.sufficiency import figures_that_would_help
from .formatter import Formatter
from .report import BinaryReport
from .whatif import measure_name


class ReconstructionReport:
    def __init__(self, asked: ReportedFigures, formatter: Formatter) -> None:
        self.formatter, self.lang, self.printed = formatter, formatter.lang, asked.printed()
        self.n, self.positives = asked.sizes()
        self.found = reconstruct(self.n, self.positives, self.printed)
        self.fits = self.found.answer
        self.only = self.report_of(self.fits.tables[0]) if self.fits.count == 1 else None

    def report_of(self, table: Counts) -> BinaryReport:
        return BinaryReport(BinaryResult(table), self.formatter)

    def value_of(self, table: Counts) -> str:
        return self.formatter.number(mcc(table).exact)

    @property
    def headline(self) -> str:
        say, count = self.lang.say, self.fits.count
        if self.found.consistent is None:
            return say("It could not be decided whether any matrix fits")
        if not self.found.consistent:
            return say("No single matrix gives all of these figures")
        if count is None:
            return say("Many matrices fit")
        return self.lang.plural("{count} matrix fits", "{count} matrices fit", count)

    def span(self, fits: Fits) -> str:
        if not fits.mcc_range:
            return self.formatter.number(None)
        low, high = map(self.formatter.number, fits.mcc_range)
        return low if low == high else self.lang.say("{low} to {high}", low=low, high=high)

    @cached_property
    def interval(self) -> Interval | None:
        """From the lowest to the highest limit among the listed matrices and the two extremes."""
        tables = [*self.fits.tables, *self.fits.extremes] if self.fits.is_complete else []
        found = [interval for table in tables if (interval := estimate(table).interval)]
        if not found:
            return None
        low, high = min(x.low for x in found), max(x.high for x in found)
        return Interval(low, high, DEFAULT_LEVEL, found[0].method)

    def sentences(self) -> list[str]:
        return self._about_the_fit() + self._about_percentages()

    def _about_percentages(self) -> list[str]:
        bare = [key for key, x in self.printed.items() if isinstance(x, Printed) and x.lacks_sign]
        figures = self.lang.join(self._names(bare))
        return [self.lang.say("Read as a percentage: {figures}.", figures=figures)] if bare else []

    def _about_the_fit(self) -> list[str]:
        say, found = self.lang.say, self.found
        if found.consistent is None:
            return [
                say(
                    "The search is too large to finish, so nothing is ruled out. A class size or "
                    "another figure would narrow it."
                )
            ]
        if not found.consistent:
            return [self._conflict(), *self._other_class()]
        said = []
        if found.undefined:
            said.append(
                say(
                    "The classifier always predicts the same class. What is then undefined was "
                    "printed as 0: {figures}.",
                    figures=self.lang.join(self._names(found.undefined)),
                )
            )
        if not self.fits.is_complete:
            said.append(
                say(
                    "There are too many to count. The range is an outer bound, and the true one "
                    "may be narrower."
                )
            )
        if not self.only and self.fits.mcc_range:
            said.append(self._cause_of_the_range())
        return said + self._about_cutting()

    def _cause_of_the_range(self) -> str:
        known = [*self.printed, *([] if self.positives is None else ["prevalence"])]
        if wanted := figures_that_would_help(known):
            return self.lang.say(
                "These figures are too few to fix the matrix, however many digits they have. Any "
                "one of these would narrow the range: {figures}.",
                figures=self.lang.join(self._names(wanted)),
            )
        return self.lang.say(
            "The range of the MCC comes from rounding alone; a confidence interval also "
            "allows for sampling. Another reported figure would narrow the range."
        )

    def _names(self, keys: Iterable[str]) -> list[str]:
        return [self.lang.say("“{name}”", name=measure_name(key, self.lang)) for key in keys]

    def _conflict(self) -> str:
        names = self._names(self.found.conflict)
        if self.positives is not None:
            return self.lang.say(
                "With {positives} of {n} cases actually positive, no matrix gives {figures}, "
                "whether rounded or cut. Check those two numbers as well.",
                positives=self.positives,
                n=self.n,
                figures=self.lang.join(names),
            )
        if len(names) == 1:
            return self.lang.say(
                "No whole number of cases gives this {figure}, whether it was rounded or cut.",
                figure=names[0],
            )
        return self.lang.say(
            "These cannot all hold, whether they were rounded or cut: {figures}.",
            figures=self.lang.join(names),
        )

    def _other_class(self) -> list[str]:
        if not (other := self.found.other_class):
            return []
        return [
            self.lang.say(
                "They do fit if the other class is the positive one. The MCC is then {value}.",
                value=self.span(other),
            )
        ]

    def _about_cutting(self) -> list[str]:
        say, found, either = self.lang.say, self.found, self.found.rounded_or_cut
        if found.needs_cutting and found.rounded.is_impossible:
            return [say("The figures fit only if some were cut short and not rounded.")]
        if found.needs_cutting:
            return [say("This allows for figures that were cut short and not rounded.")]
        if either.count is None:
            return [
                say(
                    "This assumes that the figures were rounded. If some were cut short, the "
                    "MCC lies in the range {value}.",
                    value=self.span(either),
                )
            ]
        if either.count == self.fits.count:
            return [say("It makes no difference whether the figures were rounded or cut short.")]
        return [
            self.lang.plural(
                "This assumes that the figures were rounded. If some were cut short, {count} "
                "matrix fits, with an MCC of {value}.",
                "This assumes that the figures were rounded. If some were cut short, {count} "
                "matrices fit, with an MCC of {value}.",
                either.count,
                value=self.span(either),
            )
        ]

    def innocent_causes(self) -> list[str]:
        if self.found.consistent is not False:
            return []
        say = self.lang.say
        causes = [
            say("The figures are means over folds or runs."),
            say("They are macro or weighted averages over both classes."),
            say("The other class was taken as positive."),
            say("They come from another number of cases, such as the test set alone."),
        ]
        if not all(self.printed.values()):
            causes.append(say("A figure that is undefined was printed as 0."))
        return causes
