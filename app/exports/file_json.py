"""A file's evaluation as JSON, with the plan that was applied and the account of its lines."""

from dataclasses import asdict

from ..explain.evaluation import EvaluationReport
from ..explain.file_reading import describe_reading
from ..reading.files.reader import FileEvaluation
from ..reading.files.sources.joined import JoinedTable
from .evaluation_json import evaluation_json
from .payloads import Json, estimate_json

_LABELS_LISTED = 200


def file_json(found: FileEvaluation, report: EvaluationReport) -> Json:
    account = found.account
    written = evaluation_json(report, found.first)
    written["rows"] = {
        "used": account.used,
        "dropped": account.dropped.rows,
        "first_dropped_lines": account.dropped.first_lines,
    }
    written |= {"account": asdict(account), "plan": _plan_json(found)}
    written["reading"] = describe_reading(found, report)
    if found.other_parts:
        written["other_parts"] = [
            {
                "part": part,
                "model": x.name,
                "n": x.result.estimate.n,
                **estimate_json(x.result.estimate, report.formatter),
            }
            for part, evaluation in found.other_parts.items()
            for x in evaluation.models
            if x.result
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


def _plan_json(found: FileEvaluation) -> Json:
    opened, plan, roles = found.opened, found.plan, found.plan.roles
    further = ("group", "model", "cluster", "count", "weight", "split")
    return {
        "format": opened.format,
        "encoding": opened.encoding,
        "sheet": opened.sheet or None,
        "separator": opened.layout.separator if opened.format == "text" and opened.layout else None,
        "header_line": found.table.header_line,
        "truth": roles.truth,
        "predicted": [prediction.name for prediction in roles.predictions],
        **{role: getattr(roles, role) for role in further},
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
