"""The `mcc-calculator` command. Its options are those of the API, under the same names."""

import argparse
import io
import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from ..library.files import from_file
from ..library.inputs import InputError
from ..library.matrices import from_counts, from_text
from ..library.papers import reconstruct
from ..library.results import Reconstruction, Result
from ..options.counts import CountsOptions, FourCounts
from ..options.files import REPEATED_FIELDS, FileOptions
from ..options.reconstruction import ReportedFigures
from ..options.results import Wording
from ..problem import Proposal
from ..version import __version__

_REFUSED = 2


def _counts(options: dict[str, Any]) -> Result:
    if options.pop("source", None):
        return from_text(sys.stdin.read(), **options)
    given: dict[str, Any] = dict.fromkeys(FourCounts.model_fields) | options
    return from_counts(**given)


def _file(options: dict[str, Any]) -> Result:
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
        print(
            error.reading, f"Accepted: {_as_arguments(error.proposal)}", sep="\n", file=sys.stderr
        )
        return read(error.proposal)


def _as_arguments(proposal: Proposal) -> str:
    words = []
    for field, values in proposal.items():
        is_a_switch = FileOptions.model_fields[field].annotation is bool
        for value in [values] if isinstance(values, str) else values:
            is_attached = value.startswith("-")  # or it would be taken for an option
            words += (
                [_flag(field)]
                if is_a_switch
                else [f"{_flag(field)}={value}"]
                if is_attached
                else [_flag(field), value]
            )
    return shlex.join(words)


def _flag(field: str) -> str:
    return "--" + field.replace("_", "-")


def _choices_in(annotation: object) -> list[str]:
    if get_origin(annotation) is Literal:
        return [*get_args(annotation)]
    return [choice for part in get_args(annotation) for choice in _choices_in(part)]


def _add_options(parser: argparse.ArgumentParser, model: type[BaseModel]) -> None:
    for name, field in model.model_fields.items():
        how: dict[str, Any] = {"help": (field.description or "").replace("%", "%%")}
        if field.annotation is bool:
            how["action"] = "store_true"
        else:
            how["metavar"] = (
                "|".join(_choices_in(field.annotation) if name != "fate" else []) or "X"
            )
        if model is FileOptions and name in REPEATED_FIELDS:
            how["action"] = "append"
        if model is FileOptions and name == "tuned":
            how |= {"nargs": "?", "const": "1"}
        parser.add_argument(_flag(name), **how)


def _add_serving_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="address to listen on (default 127.0.0.1)")
    parser.add_argument("--port", help="port to listen on (default 8000)")
    parser.add_argument("--workers", help="number of processes (default 1)")
    parser.add_argument("--no-cdn", action="store_true", help="serve htmx from the local copy")


def _parser() -> argparse.ArgumentParser:
    def settings(about: str, *examples: str) -> dict[str, Any]:
        return {
            "description": about,
            "epilog": "\n  ".join(["examples:", *examples]),
            "formatter_class": argparse.RawDescriptionHelpFormatter,
            "argument_default": argparse.SUPPRESS,
        }

    def command(
        name: str,
        run: Callable[[dict[str, Any]], object],
        model: type[BaseModel],
        about: str,
        *examples: str,
    ) -> argparse.ArgumentParser:
        own = commands.add_parser(
            name, help=about, allow_abbrev=False, **settings(about, *examples)
        )
        own.set_defaults(run=run)
        own.add_argument("--json", action="store_true", help="Print the API's reply.")
        _add_options(own, model)
        _add_options(own, Wording)
        return own

    counts = "mcc-calculator counts --tp 50 --tn 40 --fp 10 --fn 5"
    file = "mcc-calculator file results.csv"
    about = "The Matthews correlation coefficient. With no command, it serves the site."
    parser = argparse.ArgumentParser(
        "mcc-calculator", **settings(about, "mcc-calculator --port 8080", counts, file)
    )
    parser.add_argument("--version", action="version", version=__version__)
    _add_serving_options(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    about = "Serve the site. Settings also come from MCC_* variables."
    _add_serving_options(
        commands.add_parser(
            "serve", help=about, **settings(about, "mcc-calculator serve --workers 2")
        )
    )

    pasted = "echo '[[40, 10], [5, 50]]' | mcc-calculator counts -"
    own = command(
        "counts", _counts, CountsOptions, "The MCC of a confusion matrix.", counts, pasted
    )
    own.add_argument(
        "source",
        nargs="?",
        choices=["-"],
        default=None,
        help="Read a printed matrix from standard input.",
    )
    own.add_argument("--totals", metavar="drop|keep", help="Of a last row and column that add up.")
    piped = "cat results.csv | mcc-calculator file - --truth y --predicted a --predicted b --json"
    own = command(
        "file", _file, FileOptions, "The MCC of each model in a file of predictions.", file, piped
    )
    own.add_argument("path", help="The file, or - for standard input.")
    own.add_argument("--yes", action="store_true", help="Accept the proposed reading, if asked.")
    own.add_argument("--truth-file", metavar="PATH", help="A second file with the actual classes.")
    example = "mcc-calculator reconstruct --n 110 --accuracy 92.7% --precision 96.9% --recall 95.0%"
    command(
        "reconstruct",
        lambda x: reconstruct(**x),
        ReportedFigures,
        "The matrices that fit a paper's figures.",
        example,
    )
    return parser


def _explain(error: InputError) -> str:
    lines = []
    for question in error.questions:
        is_an_option = question.field not in ("", "file", "text")
        lines.append(f"{_flag(question.field)}: {question}" if is_an_option else str(question))
        lines += [f"  {_flag(question.field)} {shlex.quote(x)}" for x in question.answers[:12]]
        lines += [f"  --fate {shlex.quote(fate)}" for fate in question.fates]
    if error.proposal:
        lines += ["", "The proposed reading:", *(f"  {x}" for x in error.reading.splitlines())]
        lines += ["To accept it, add --yes, or:", f"  {_as_arguments(error.proposal)}"]
    return "\n".join(lines)


def _with_negatives_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take -12% or -1e-3 for an option."""
    joined: list[str] = []
    for argument in arguments:
        if re.match(r"-[\d.]", argument) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    given = sys.argv[1:] if arguments is None else arguments
    options = vars(parser.parse_args(_with_negatives_attached(given)))
    if "run" not in options:
        from .serve import serve  # the web stack is slow to load

        return serve(options, parser)
    run, as_json = options.pop("run"), options.pop("json", False)
    try:
        result: Result | Reconstruction = run(options)
    except (InputError, OSError) as error:
        print(_explain(error) if isinstance(error, InputError) else error, file=sys.stderr)
        return _REFUSED
    try:
        print(json.dumps(result.to_dict(), indent=2) if as_json else result, flush=True)
    except BrokenPipeError:  # `head` has read enough. Python would flush once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
