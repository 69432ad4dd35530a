"""What the file page's menus and its button mean, as the options that the reader takes."""

import json
from contextlib import suppress
from typing import Any

from ...options.cases import OF_EACH_MODEL
from ...options.files import COLUMN_ROLES, JOINT_ROLES, NO_COLUMN, FileOptions
from ...options.results import IntervalChoices
from ...options.tuning import RULES_WITH_A_TARGET
from ...text.patterns import TOGETHER
from ..form import Typed

_ABOUT_THE_FILE = FileOptions.model_fields.keys() - IntervalChoices.model_fields.keys()
_RULE = ("tune_rule", "tune_target")
USUAL_TARGET = "90%"


def as_options(typed: Typed, file_name: str | None) -> Typed:
    """A menu that is left as it was shown is no choice, nor is a proposal until accepted."""
    typed = _with_the_rule(typed)
    if file_name and typed.get("file_name", file_name) != file_name:
        typed = {name: x for name, x in typed.items() if name not in (*_ABOUT_THE_FILE, *_RULE)}
    elif changed := _changed_roles(typed):
        typed = typed | changed
    elif "accept" in typed:
        typed = _accepted(typed, _json_in(typed, "proposal"))
    blank = [name for name in OF_EACH_MODEL if not any(typed.get(name, ()))]
    blank += ["settings_for"] * (len(blank) == len(OF_EACH_MODEL))
    return {name: x for name, x in typed.items() if name not in blank}


def _with_the_rule(typed: Typed) -> Typed:
    """A rule that is newly chosen takes over from the thresholds that were set by hand."""
    if "tune_rule" not in typed:
        return typed
    rule, target = typed["tune_rule"], typed.get("tune_target", USUAL_TARGET)
    if rule and rule != typed.get("tune", "").partition(":")[0]:
        typed = typed | {name: [""] * len(typed.get(name, ())) for name in ("threshold", "tuned")}
    return typed | {"tune": f"{rule}:{target}" if rule in RULES_WITH_A_TARGET else rule}


def _json_in(typed: Typed, field: str) -> dict[str, Any]:
    """Texts and lists of texts, by name."""
    with suppress(ValueError, AttributeError, RecursionError):
        found = json.loads(typed.get(field, "")).items()
        return {name: [*map(str, x)] if isinstance(x, list) else str(x) for name, x in found}
    return {}


def _changed_roles(typed: Typed) -> Typed:
    """If one menu has changed, every role that is shown is pinned, so that no other moves."""
    shown, chosen = _json_in(typed, "shown_roles"), typed.get("role", [])
    if len(shown) != len(chosen) or [*shown.values()] == chosen:
        return {}
    roles = dict(zip(shown, chosen, strict=True))

    def columns(role: str) -> list[str]:
        return [name for name in roles if roles[name] == role]

    options: Typed = {role: columns(role) for role in ("predicted", "probabilities")}
    for role in ("truth", *COLUMN_ROLES):
        if own := columns(role):
            newest = max(own, key=lambda name: shown[name] != role)
            options[role] = TOGETHER.join(own) if role in JOINT_ROLES else newest
        elif role in shown.values():
            options[role] = "" if role in ("truth", "group") else NO_COLUMN
    if shown.get(options.get("truth", "")) != "truth":
        options["positive"] = ""
    if roles.get(typed.get("second", ""), "predicted") != "predicted":
        options["second"] = ""
    return options


def _accepted(typed: Typed, proposal: Typed) -> Typed:
    """What the user has chosen beside it comes first."""
    accepted = dict(typed)
    for name, proposed in proposal.items():
        own = typed.get(name)
        if name == "fate":
            accepted[name] = [*proposed, *(own or [])]
        elif name in OF_EACH_MODEL and own:
            accepted[name] = [x or other for x, other in zip(own, proposed, strict=False)]
        elif name in _ABOUT_THE_FILE:
            accepted[name] = own or proposed
    return accepted
