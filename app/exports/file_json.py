"""A file's evaluation as JSON, with the plan that was applied and the account of its lines."""

from dataclasses import asdict

from ..explain.datasets import StudyReport
from ..explain.file_reading import describe_reading
from ..options.files import COLUMN_ROLES
from ..reading.files.reader import FileEvaluation
from ..reading.files.sources.joined import JoinedTable
from ..stats.estimate import Reported
from .datasets_json import study_json
from .payloads import Json, interval_json

_LABELS_LISTED = 200


def file_json(found: FileEvaluation, report: StudyReport) -> Json:
    account = found.account
    written = study_json(report, found.first)
    written["rows"] = {
        "used": account.used,
        "dropped": account.dropped.rows,
        "first_dropped_lines": account.dropped.first_lines,
    }
    written |= {"account": asdict(account), "plan": _plan_json(found)}
    written["reading"] = describe_reading(found, report)
    if found.other_parts:
        written["other_parts"] = [
            {"part": part, "model": x.name, **_reported_json(study.reported(x.name), report)}
            for part, study in found.other_parts.items()
            for x in study.models
            if study.reported(x.name).n
        ]
    if isinstance(table := found.table, JoinedTable):
        unmatched = account.left_out.get("unmatched")
        written["unmatched"] = {
            "without_truth": unmatched.rows if unmatched else 0,
            "first_without_truth": table.only_predicted,
            "without_prediction": table.without_prediction,
            "first_without_prediction": table.only_in_truth,
        }
    return written


def _reported_json(found: Reported, report: StudyReport) -> Json:
    return {
        "n": found.n,
        "mcc": found.mcc,
        "undefined_reason": " ".join(map(report.formatter.reason, found.empty)) or None,
        "interval": interval_json(found.interval),
    }


def _plan_json(found: FileEvaluation) -> Json:
    opened, plan, roles = found.opened, found.plan, found.plan.roles
    return {
        "format": opened.format,
        "encoding": opened.encoding,
        "sheet": opened.sheet or None,
        "separator": opened.layout.separator if opened.format == "text" and opened.layout else None,
        "header_line": found.table.header_line,
        "truth": roles.truth,
        "predicted": [prediction.name for prediction in roles.predictions],
        **{role: getattr(roles, role) for role in COLUMN_ROLES},
        "part": plan.part,
        "classes": plan.classes,
        "labels": [
            {
                "column": x.column,
                "label": x.text[:200],
                "count": x.count,
                "fate": x.fate,
                "read_as": plan.name_of(x),
            }
            for x in plan.labels[:_LABELS_LISTED]
        ],
    }
