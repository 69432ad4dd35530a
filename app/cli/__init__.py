"""The `mcc-calculator` command. Its options are those of the API, under the same names."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel

from ..library.answer import Answer
from ..library.papers import reconstruct
from ..options.counts import CountsOptions
from ..options.files import FileOptions
from ..options.reconstruction import ReportedFigures
from ..options.results import Wording
from ..teaching.exercises import BANK_VARIANTS
from ..version import __version__
from . import answers, export
from .options import add_groups, add_option


def _add_serving_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="address to listen on (default 127.0.0.1)")
    parser.add_argument("--port", help="port to listen on (default 8000)")
    parser.add_argument("--workers", help="number of processes (default 1)")
    parser.add_argument("--no-cdn", action="store_true", help="serve htmx from the local copy")


def _settings(about: str, *examples: str) -> dict[str, Any]:
    return {
        "description": about,
        "epilog": "\n  ".join(["examples:", *examples]),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "argument_default": argparse.SUPPRESS,
    }


def _answering(
    commands: Any,
    usage: str,
    run: Callable[[dict[str, Any]], Answer],
    model: type[BaseModel],
    about: str,
    *examples: str,
) -> dict[str, Any]:
    """Adds a command that gives a result, and returns its groups of options by title."""
    name = usage.split()[0]
    own = commands.add_parser(
        name,
        help=about,
        usage=f"mcc-calculator {usage}",
        allow_abbrev=False,
        **_settings(about, *examples),
    )
    own.set_defaults(run=partial(answers.answer, run))
    output = own.add_argument_group("output")
    output.add_argument("--report", metavar="PATH", help="Save the report, as .html or .zip.")
    output.add_argument("--json", action="store_true", help="Print the API's reply.")
    for field in Wording.model_fields:
        add_option(output, Wording, field)
    return {"": own, "output": output, **add_groups(own, name, model)}


_COUNTS = "mcc-calculator counts --tp 50 --tn 40 --fp 10 --fn 5"
_FILE = "mcc-calculator file results.csv --report report.html"


def _add_counts(commands: Any) -> None:
    about, pasted = (
        "The MCC of a confusion matrix.",
        "echo '[[40, 10], [5, 50]]' | mcc-calculator counts -",
    )
    groups = _answering(
        commands, "counts [-] [options]", answers.counts, CountsOptions, about, _COUNTS, pasted
    )
    groups[""].add_argument(
        "source",
        nargs="?",
        choices=["-"],
        default=None,
        help="Read a printed matrix from standard input.",
    )
    groups["the matrix"].add_argument(
        "--totals", metavar="drop|keep", help="Of a last row and column that add up."
    )


def _add_file(commands: Any) -> None:
    groups = _answering(
        commands,
        "file PATH [options]",
        answers.file,
        FileOptions,
        "The MCC of each model in a file of predictions.",
        _FILE,
        "mcc-calculator file results.csv --require 'new > old - 0.02'",
        "cat results.csv | mcc-calculator file - --truth y --predicted a --predicted b --json",
    )
    groups[""].add_argument("path", help="The file, or - for standard input.")
    groups[""].add_argument(
        "--yes", action="store_true", help="Accept the proposed reading, if asked."
    )
    groups["output"].add_argument(
        "--require",
        action="append",
        metavar="CLAIM",
        help="Exit with 1 unless the whole interval bears out 'new > old', 'new > old - 0.02' or "
        "'new > 0.6'. It may repeat.",
    )
    groups["a second file"].add_argument(
        "--truth-file", metavar="PATH", help="The file with the actual classes."
    )


def _add_export(commands: Any) -> None:
    about = "Write the lessons, homework or site for use with no server."
    kinds = commands.add_parser("export", help=about, description=about).add_subparsers(
        title="what to export", metavar="KIND", required=True
    )

    def add(usage: str, run: Callable[[dict[str, Any]], int], about: str, example: str) -> Any:
        name, target = usage.split()
        own = kinds.add_parser(name, help=about, **_settings(about, f"mcc-calculator {example}"))
        own.set_defaults(run=run)
        own.add_argument("path", metavar=target, help="Where to write it.")
        own.add_argument("--lang", help="The language, such as de or pt-BR.")
        return own

    about = "The eight lessons, for a disk, a static host or a course system (SCORM 1.2)."
    add("course PATH.zip", export.course, about, "export course course.zip --lang fr")
    about, example = "Marked homework, as a Moodle XML bank.", "export questions mcc.xml --count 30"
    bank = add("questions PATH.xml", export.questions, about, example)
    bank.add_argument(
        "--count",
        type=int,
        default=BANK_VARIANTS,
        help="Variants of each question (default %(default)s).",
    )
    bank.add_argument("--seed", type=int, default=1, help="The first exercise (default 1).")
    about = "The site as a folder of files, for any static host. It has every language by default."
    add("site FOLDER", export.site, about, "export site public")


def _parser() -> argparse.ArgumentParser:
    about = "The Matthews correlation coefficient. With no command, it serves the site."
    parser = argparse.ArgumentParser(
        "mcc-calculator", **_settings(about, "mcc-calculator --port 8080", _COUNTS, _FILE)
    )
    parser.add_argument("--version", action="version", version=__version__)
    _add_serving_options(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    about = "Serve the site. Settings also come from MCC_* variables."
    example = "mcc-calculator serve --workers 2"
    _add_serving_options(commands.add_parser("serve", help=about, **_settings(about, example)))
    _add_counts(commands)
    _add_file(commands)
    _answering(
        commands,
        "reconstruct [options]",
        lambda options: reconstruct(**options),
        ReportedFigures,
        "The matrices that fit a paper's figures.",
        "mcc-calculator reconstruct --n 110 --accuracy 92.7% --precision 96.9% --recall 95.0%",
    )
    _add_export(commands)
    return parser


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
    status: int = options.pop("run")(options)
    return status
