"""Realistic files whose right reading is known, and a judge of how they were read."""

import io
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import expit, softmax
from sklearn.metrics import matthews_corrcoef

import mcc_calculator as mcc

# fmt: off
CLASSES = [
    [0, 1], [0, 1], [0, 1], [False, True], ["no", "yes"], ["benign", "malignant"], ["ham", "spam"],
    [0, 1, 2], [1, 2, 3, 4, 5], ["cat", "dog", "fox"], ["neg", "neutral", "pos", "mixed"],
]
TRUTHS = {
    "familiar": ["y_true", "label", "target", "actual", "true_label", "ground_truth", "gold", "y",
                 "Truth", "y_test", "class", "Actual Class", "outcome", "diagnosis"],
    "unfamiliar": ["lapsed", "Befund", "readmit30", "gs", "histology", "kelas_asli", "DX", "v17"],
    "misleading": ["true_tree", "model_target", "known_result", "risk_label", "label_id", "result"],
}
LABELS = {
    "familiar": ["{}_pred", "pred_{}", "{}_prediction", "y_pred_{}", "Predicted ({})"],
    "unfamiliar": ["{}", "{}_v2", "out_{}"],
    "misleading": ["se_{}", "ref_{}", "{}_no_age", "{}_label", "pred_right_{}", "{}_run"],
}
SCORES = {
    "familiar": ["{}_prob", "prob_{}", "{}_score", "{}_proba", "p_{}"],
    "unfamiliar": ["{}", "{}_v2", "out_{}"],
    "misleading": ["ref_{}", "{}_no_age", "{}_weight", "{}_se", "expected_{}"],
}
ALONE = ["y_pred", "pred", "prediction", "predicted", "predicted_label", "yhat", "Predicted Class"]
SCORE_ALONE = ["y_prob", "score", "probability", "y_score", "proba", "prob"]
KNOWN_MODELS = ["svm", "rf", "xgb", "logreg", "bert", "knn", "mlp"]
OTHER_MODELS = ["radiologist", "alpha", "hydra", "resident", "kestrel", "triage", "m3"]
IDS = ["id", "sample_id", "ID", "image", "filename", "uid", "accession", "Kennung"]
FEATURES = {
    "age": lambda rng, z: (50 + 12 * z).astype(int),
    "bmi": lambda rng, z: (26 + 4 * z).round(1),
    "income": lambda rng, z: np.exp(10 + z).astype(int),
    "glucose": lambda rng, z: (110 + 25 * z).astype(int),
    "sex": lambda rng, z: 1 * (z > 0),
    "smoker": lambda rng, z: np.where(z > 0.5, "yes", "no"),
    "has_children": lambda rng, z: z > 0.2,
    "gender": lambda rng, z: np.where(z > 0, "F", "M"),
    "city": lambda rng, z: rng.choice(["Lyon", "Porto", "Graz", "Osaka"], z.size),
    "text": lambda rng, z: [f"Remark {x}, on a case" for x in rng.permutation(z.size)],
    "fold": lambda rng, z: rng.integers(0, 5, z.size),
}
ODD_FEATURES = {
    "known_smoker": lambda rng, z: 1 * (z > 0.3),
    "real_estate": lambda rng, z: 1 * (z > 0.8),
    "credit_score": lambda rng, z: (650 + 70 * z).astype(int),
    "weight": lambda rng, z: (75 + 12 * z).round(1),
    "exang": lambda rng, z: 1 * (z > 0.4),
    "pclass": lambda rng, z: 1 + np.digitize(z, [-0.5, 0.5]),
    "humidity": lambda rng, z: expit(z).round(3),
    "word_count": lambda rng, z: np.exp(3 + z / 2).astype(int),
}
# fmt: on


@dataclass(frozen=True)
class Made:
    style: str
    frame: pd.DataFrame
    truth_frame: pd.DataFrame | None
    models: dict[str, float]
    """The MCC of each, by the first of its columns."""
    with_index: bool

    def read(self, **options):
        frames = {"path": self.frame, "truth_file": self.truth_frame}
        files = {
            name: io.StringIO(frame.to_csv(index=self.with_index))
            for name, frame in frames.items()
            if frame is not None
        }
        return mcc.from_file(**files, **options)


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def make(seed):
    rng = np.random.default_rng(seed)
    style = pick(rng, ["familiar", "familiar", "unfamiliar", "misleading"])
    classes, rows = np.array(pick(rng, CLASSES)), pick(rng, [40, 120, 300, 900, 2500])
    shares = rng.dirichlet(np.full(len(classes), 6))
    if rows >= 300 and rng.random() < 0.25:  # a rare class
        shares[-1] = 8 / rows
    truth = rng.choice(len(classes), rows, p=shares / shares.sum())
    truth[: 3 * len(classes)] = np.arange(3 * len(classes)) % len(classes)
    truth = np.sort(truth) if rng.random() < 0.15 else rng.permutation(truth)

    # In an unfamiliar or misleading file, some of the headings are familiar all the same.
    def some_style():
        return style if rng.random() < 0.65 else "familiar"

    truth_name = pick(rng, TRUTHS[some_style()])
    columns, models = {truth_name: classes[truth]}, {}
    count = pick(rng, [1, 1, 1, 2, 3, 4])
    names = rng.permutation(KNOWN_MODELS + OTHER_MODELS * (style != "familiar"))[:count]
    for name in names:
        own, guess = model(rng, name if count > 1 else None, some_style(), truth, classes)
        columns |= own
        models[next(iter(own))] = matthews_corrcoef(truth, guess)

    features = FEATURES | (ODD_FEATURES if style != "familiar" else {})
    chosen = rng.permutation([*features])[: pick(rng, [0, 0, 1, 3, 7])]
    signal = (truth - truth.mean()) / truth.std()
    about = {
        x: features[x](rng, pick(rng, [0, 0.2, 0.5]) * signal + rng.normal(size=rows))
        for x in chosen
    }
    has_two_files = rng.random() < 0.2
    id_name = pick(rng, IDS) if has_two_files or rng.random() < 0.5 else None
    if id_name:
        numbers = pick(
            rng, [np.arange(rows), 892 + np.arange(rows), rng.permutation(9 * rows)[:rows]]
        )
        about = {id_name: pick(rng, [numbers, [f"c{x}.png" for x in numbers]])} | about
    frame = pd.DataFrame(about | columns)
    truth_frame = None
    if has_two_files:
        truth_frame = frame[[id_name, *chosen[:1], truth_name]].sample(frac=1, random_state=seed)
        truth_frame = truth_frame.reset_index(drop=True)
        if rng.random() < 0.3:
            truth_frame = truth_frame.rename(columns={id_name: pick(rng, IDS)})
        frame = frame.drop(columns=truth_name)
    return Made(style, frame, truth_frame, models, rng.random() < 0.3)


def model(rng, name, style, truth, classes):
    """Its columns, and the classes that it predicts. Without a name, it is the only model."""
    skill = pick(rng, [0.2, 0.8, 1.5, 1.5, 2.5, 3.5])
    logits = skill * np.eye(len(classes))[truth] + rng.normal(size=(truth.size, len(classes)))
    chances = softmax(logits, axis=1).round(6)
    guess = chances.argmax(axis=1) if len(classes) > 2 else 1 * (chances[:, 1] >= 0.5)
    is_plain = name is None and style == "familiar"
    own = name or pick(rng, KNOWN_MODELS + OTHER_MODELS)
    labels = {pick(rng, ALONE if is_plain else LABELS[style]).format(own): classes[guess]}
    scores = {pick(rng, SCORE_ALONE if is_plain else SCORES[style]).format(own): chances[:, 1]}
    if len(classes) > 2 or rng.random() < 0.2:
        start = "prob_" if is_plain else f"{own}_prob_"
        scores = {f"{start}{label}": chances[:, at] for at, label in enumerate(classes)}
    form = pick(rng, ["labels", "labels", "scores", "both"])
    if form == "scores":
        return scores, guess
    extra = {name: x for name, x in scores.items() if name not in labels} if form == "both" else {}
    if name is None and rng.random() < 0.15:
        extra["correct"] = truth == guess
    return labels | extra, guess


def disturbed(made, seed):
    """With its columns and rows in another order, and a column that means nothing."""
    rng = np.random.default_rng(seed)
    name, values = pick(rng, [*(FEATURES | ODD_FEATURES).items()])
    frame = made.frame.copy()
    if name not in frame:
        frame[name] = values(rng, rng.normal(size=len(frame)))
    frame = frame[rng.permutation(frame.columns)].sample(frac=1, random_state=seed)
    return replace(made, frame=frame.reset_index(drop=True))


def verdict(made):
    """ "right" and "asked" are as they sound. "named" leaves out a model, and says so."""
    try:
        return judged(made, made.read())
    except mcc.InputError as question:
        proposal = question.proposal
    with suppress(mcc.InputError):
        if judged(made, made.read(**proposal)) in ("right", "named"):
            return "asked"
    return "asked, to be corrected"


def judged(made, result):
    reply = result.to_dict()
    unclaimed = dict(made.models)
    for found in reply["models"]:
        same = (x for x, value in unclaimed.items() if abs(value - (found["mcc"] or 0)) < 1e-9)
        name = max(same, key=found["name"].__eq__, default=None)
        if name is None or "clusters" in found:
            return "wrong"
        del unclaimed[name]
    said = " ".join(x for x in reply["reading"] if "further models" in x)
    if not all(name in said or name.rpartition("_")[0] + "_*" in said for name in unclaimed):
        return "left out"
    return "named" if unclaimed else "right"
