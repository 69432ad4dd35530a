"""What was found in a file, without its rows. The page carries it, since the server keeps nothing.

With it, an export, another model or another threshold needs no second upload.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from ...analysis.evaluation import Evaluation
from ...analysis.runs import RunTables
from ...analysis.study import Study
from ...explain.datasets import StudyReport, report_of
from ...explain.file_reading import describe_reading, for_the_file, warnings
from ...explain.formatter import Formatter
from ...exports.paper.contents import Source
from ...exports.python_code import Call, Code, plain
from ...problem import Problem
from ...reading.files.propose.parts import validation_parts
from ...reading.files.reader import FileEvaluation
from ...settings import Limits
from ...stats.estimate import Reported
from ...version import __version__


@dataclass(frozen=True)
class Findings:
    version: str
    study: Study
    models: list[str]
    """In the order of their settings."""
    other_parts: dict[str, dict[str, Reported]]
    validation_part: str | None
    rows_used: int
    of_patients: bool
    warnings: list[str]
    reading: list[str]
    files: list[tuple[str, str]]
    is_the_sample: bool
    options: dict[str, Any]
    """Those that give the same result in Python."""

    @classmethod
    def of(
        cls,
        found: FileEvaluation,
        formatter: Formatter,
        files: list[tuple[str, str]],
        is_the_sample: bool,
        options: dict[str, object],
    ) -> Findings:
        report, parts = report_of(found.evaluation, formatter), found.other_parts
        return cls(
            __version__,
            found.evaluation,
            [model.name for model in found.plan.models],
            {
                part: {x.name: own.reported(x.name) for x in own.models}
                for part, own in parts.items()
            },
            found.plan.tuning_part or next(iter(validation_parts([*parts])), None),
            found.account.used,
            for_the_file(formatter, found).of_patients,
            warnings(found, report),
            describe_reading(found, report, to_send=True),
            files,
            is_the_sample,
            {name: plain(value) for name, value in options.items()},
        )

    def report(self, formatter: Formatter) -> StudyReport:
        return report_of(self.study, replace(formatter, of_patients=self.of_patients))

    @property
    def call(self) -> Call:
        path = Code("mcc.SAMPLE_FILE") if self.is_the_sample else self.files[0][0]
        return Call("from_file", self.options, [path])

    def source(self, formatter: Formatter) -> Source:
        return Source(self.call.written(formatter), self.reading, self.files)

    def at_threshold(self, threshold: float) -> Findings | None:
        """None where anything but the one model's counts would change with it."""
        if not isinstance(self.study, Evaluation) or self.other_parts:
            return None
        if not (moved := self.study.at_threshold(threshold)):
            return None
        settings = {"threshold": [threshold], "tuned": [True], "settings_for": self.models}
        return replace(self, study=moved, options=self.options | settings)

    def packed(self) -> str:
        written = _adapter().dump_json((self,), exclude_defaults=True)
        return urlsafe_b64encode(zlib.compress(written, 3)).decode()

    @classmethod
    def unpacked(cls, text: str, limits: Limits) -> Findings:
        try:
            written = zlib.decompressobj().decompress(
                urlsafe_b64decode(text), limits.max_json_mb * 2**20
            )
            (found,) = _adapter().validate_json(written)
        except ValueError, zlib.error:
            raise Problem("stale_findings") from None
        if found.version != __version__:
            raise Problem("stale_findings")
        return found


@cache
def _adapter() -> TypeAdapter[tuple[Findings]]:
    """In a tuple, since pydantic takes no configuration for a bare dataclass."""
    adapter = TypeAdapter(tuple[Findings], config=ConfigDict(ser_json_inf_nan="constants"))
    adapter.rebuild(_types_namespace={"RunTables": RunTables})
    return adapter
