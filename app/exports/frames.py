"""The results table with its numbers unrounded, as records for a data frame."""

from .payloads import Json

_FIGURES = ("recall", "specificity", "precision", "npv", "accuracy", "macro_f1", "kappa")


def _with_limits(name: str, value: float | None, limits: Json | None) -> Json:
    low, high = (limits["low"], limits["high"]) if limits else (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _record(model: Json) -> Json:
    found = {"n": int(model["n"]), **_with_limits("mcc", model["mcc"], model["interval"])}
    if held_out := model.get("held_out"):
        found |= _with_limits("held_out_mcc", held_out["mcc"], held_out["interval"])
    if clusters := model.get("clusters"):
        found["cases"] = clusters["count"]
    if runs := model.get("runs"):
        found |= {"runs": runs["count"], "runs_mean": runs["mean"], "runs_sd": runs["sd"]}
    for key in (key for key in _FIGURES if key in model["metrics"]):
        found |= _with_limits(key, model["metrics"][key]["value"], model["metrics"][key])
    if scores := model.get("scores"):
        found |= _with_limits("roc_auc", scores["roc_auc"], scores["roc_auc_interval"])
        found["threshold"] = model["threshold"]
    return found


def records(reply: Json, ranked: list[str]) -> list[Json]:
    """One for each model, or for each model on each data set."""
    if not ranked:
        return [_record(reply)]
    models = {model["name"]: model for model in reply["models"]}
    if "datasets" not in reply:
        return [{"model": name, **_record(models[name])} for name in ranked]
    each = ((name, own) for name in ranked for own in models[name]["datasets"])
    return [{"model": name, "dataset": own["name"], **_record(own)} for name, own in each]
