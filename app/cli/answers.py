"""The commands that give a result: what each runs, prints, saves and exits with."""

import io
import json
import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..exports.plain_text import printable
from ..library.answer import Answer
from ..library.files import from_file
from ..library.inputs import InputError
from ..library.matrices import from_counts, from_text
from ..library.results import Result
from ..options.counts import FourCounts
from ..problem import Proposal
from .options import as_arguments, flag

NOT_MET, REFUSED = 1, 2
_ANSWERS_LISTED = 30


def counts(options: dict[str, Any]) -> Result:
    if options.pop("source", None):
        return from_text(sys.stdin.read(), **options)
    given: dict[str, Any] = dict.fromkeys(FourCounts.model_fields) | options
    return from_counts(**given)


def file(options: dict[str, Any]) -> Result:
    accepts = options.pop("yes", False)
    piped = {x: sys.stdin.buffer.read() for x in ("path", "truth_file") if options.get(x) == "-"}

    def read(accepted: Proposal) -> Result:
        given: dict[str, Any] = {name: io.BytesIO(data) for name, data in piped.items()}
        return from_file(**{**options, **given, **accepted})

    try:
        return read({})
    except InputError as error:
        if not (accepts and error.proposal):
            raise
        print(error.reading, f"Accepted: {as_arguments(error.proposal)}", sep="\n", file=sys.stderr)
        return read(error.proposal)


def explained(error: InputError) -> str:
    lines = []
    for question in error.questions:
        option, is_an_option = flag(question.field), question.field not in ("", "file", "text")
        lines.append(f"{option}: {question}" if is_an_option else str(question))
        lines += [f"  {option} {shlex.quote(x)}" for x in question.answers[:_ANSWERS_LISTED]]
        if more := question.answers[_ANSWERS_LISTED:]:
            lines.append(f"  or one of {len(more)} more: {shlex.join(more)}")
        lines += [f"  --fate {shlex.quote(fate)}" for fate in question.fates]
    if error.proposal:
        lines += ["", "The proposed reading:", *(f"  {x}" for x in error.reading.splitlines())]
        lines += ["To accept it, add --yes, or:", f"  {as_arguments(error.proposal)}"]
    return "\n".join(lines)


def _fault_of(report: Path, options: dict[str, Any]) -> str | None:
    """Seen before the work is done."""
    if report.suffix.lower() not in (".html", ".zip"):
        return "--report: The name must end in .html or .zip."
    inputs = (
        Path(options[name]).expanduser() for name in ("path", "truth_file") if name in options
    )
    if report.exists() and any(x.exists() and report.samefile(x) for x in inputs):
        return "--report: This is the file that is read. Choose another name."
    return None


def answer(run: Callable[[dict[str, Any]], Answer], options: dict[str, Any]) -> int:
    as_json, requirements = options.pop("json", False), options.pop("require", [])
    report = Path(options.pop("report")).expanduser() if "report" in options else None
    if report and (fault := _fault_of(report, options)):
        print(fault, file=sys.stderr)
        return REFUSED
    try:
        result = run(options)
        checks = [result.check(x) for x in requirements] if isinstance(result, Result) else []
        if report:
            result.save(report)
    except (InputError, OSError) as error:
        print(explained(error) if isinstance(error, InputError) else error, file=sys.stderr)
        return REFUSED
    try:
        print(json.dumps(result.to_dict(), indent=2) if as_json else result, flush=True)
    except BrokenPipeError:  # `head` has read enough. Python would flush once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    for check in checks:
        print(printable(check.text, sys.stderr.encoding or "utf-8"), file=sys.stderr)
    return 0 if all(checks) else NOT_MET
