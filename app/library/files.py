"""The public function for files. polars loads only when it is called."""

import io
import os
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import IO, Any

from ..exports.python_code import Call, chosen_options
from ..options.files import FileOptions
from ..problem import Problem
from ..settings import limits
from .inputs import InputError, input_errors, validated
from .results import Origin, Result

File = str | os.PathLike[str] | IO[bytes] | IO[str]
SAMPLE_FILE = Path(__file__).parent.parent / "data" / "breast_cancer_predictions.csv"
"""Cross-validated predictions of four models on the Breast Cancer Wisconsin (Diagnostic) data of
Wolberg, Mangasarian, Street and Street (UCI Machine Learning Repository, CC BY 4.0)."""


def from_file(
    path: File,
    truth: str | None = None,
    predicted: str | Sequence[str] | None = None,
    **options: Any,
) -> Result:
    """The MCC of each model in a file of predictions, read as the site reads it.

    Parameters
    ----------
    path : str, path or open file
        CSV, TSV, a workbook, Parquet or JSON. Text may be gzipped or zipped.
    truth : str, optional
        The column of actual classes. Left out, it is chosen by the columns' names and values.
    predicted : str or sequence of str, optional
        The column of each model. Left out, they are chosen likewise.
    **options
        The fields of ``/api/v1/predictions``, with ``truth_file`` as a path; ``lang``, ``digits``.

    Returns
    -------
    Result

    Raises
    ------
    InputError
        Where the site would ask. Its `field` names the argument that answers, and its `proposal`
        has the keywords that accept the best reading.

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> table = mcc.from_file(mcc.SAMPLE_FILE)
    >>> round(table.models["random_forest"].mcc, 3), len(table.differences)
    (0.928, 6)
    """
    from concurrent.futures import ThreadPoolExecutor
    from hashlib import sha256

    from ..explain.datasets import report_of
    from ..explain.file_reading import describe_reading, essentials, for_the_file
    from ..explain.roles import in_brief
    from ..exports.file_json import file_json
    from ..reading.files.planning import Draft
    from ..reading.files.reader import evaluate_file

    draft = Draft()
    try:
        with input_errors(options) as formatter, ThreadPoolExecutor(1) as hashing:
            second = options.pop("truth_file", None)
            asked = validated(FileOptions, {"truth": truth, "predicted": predicted} | options)
            truth_file = None if second is None else _opened(second, "truth_file")
            file = _opened(path, "file")
            # On another core, while the first rows are being looked at.
            prints = [hashing.submit(sha256, x.getvalue()) for x in (file, truth_file) if x]
            found = evaluate_file(file, asked, limits(), truth_file=truth_file, draft=draft)
            report = report_of(found.evaluation, for_the_file(formatter, found))
            names = _name_of(path, "file"), _name_of(second, "truth_file")
            read = [(name, x.result().hexdigest()) for name, x in zip(names, prints, strict=False)]
    except InputError as error:
        if error.proposal and draft.roles:
            error.reading = "\n".join(
                map(" ".join, in_brief(draft.roles, draft.plan, formatter.lang))
            )
            error.add_note(f"proposal: {error.proposal}")
        raise
    # The reply is made now, so that the result does not keep the whole file in memory.
    reply = partial(deepcopy, file_json(found, report))
    given = {"truth_file": read[1][0]} if truth_file else {}
    call = Call("from_file", given | chosen_options(asked, FileOptions), [read[0][0]])
    origin = Origin(
        call, essentials(found, report), describe_reading(found, report, to_send=True), read
    )
    return Result(report, reply, origin, found.first)


def _name_of(file: File, otherwise: str) -> str:
    """Without its folder, which may name a person."""
    path = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return Path(path).name if isinstance(path, str | os.PathLike) else otherwise


def _opened(file: File, field: str) -> io.BytesIO:
    most = limits().max_upload_mb * 2**20
    too_large = Problem("body_too_large", field, limit=limits().max_upload_mb)
    content: str | bytes
    if isinstance(file, str | os.PathLike):
        if (path := Path(file).expanduser()).stat().st_size > most:
            raise too_large
        content = path.read_bytes()
    elif hasattr(file, "read"):
        content = file.read()
    else:
        raise Problem("not_a_file", field)
    if len(content) > most:
        raise too_large
    return io.BytesIO(content.encode() if isinstance(content, str) else content)
