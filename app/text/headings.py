"""What a column's or an axis's heading says about it, in every shipped language."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from .labels import text_key, word_set

ACTUAL = word_set(
    "actual actuals actually truth truths true observed gold golden gt ground groundtruth "
    "verdade verdadeiro verdadeira observado observada vérité vrai vraie observé observée verdad "
    "verdadero verdadera tatsächlich tatsächliche tatsächlicher wahr wahre wahrer wahrheit "
    "beobachtet asli sebenarnya aktual gerçek gercek werkelijk факт истина 실제 정답 "
    "真实 实际 真值 正解 実際 真値 فعلي حقيقي"
)
# The further words also begin other things: known_smoker, ref_model, real_estate.
TRUTH = ACTUAL | word_set(
    "reference references ref observation obs real expected known reais referência referencia "
    "esperado réel réelle réels réelles reel reelle réalité réellement référence reales realidad "
    "realmente referenz ist reale"
)
PREDICTED = word_set(
    "predicted prediction predictions predict predicts predicting pred preds prd hat guess "
    "estimate estimated classified assigned inferred forecast alert detected flagged "
    "previsto previstos prevista predito predita previsão predição prédit prédite prédits "
    "prédiction predit "
    "predite predicho predichos predicha predicción prediccion "
    "prediksi tahmin tahmini predetto predizione voorspelling прогноз предсказание 예측 "
    "vorhersage vorhergesagt vorhergesagte vorhergesagter prognose 预测 予測 متوقع تنبؤ"
)
# Usually the truth, unless another column has a better claim; the likeliest first.
TARGETS = word_set("label labels lbl target targets y 标签 ラベル rótulo etiqueta étiquette")
CLASSES = word_set(
    "class classes classe clase klasse kelas outcome diagnosis disease biopsy pathology answer ans "
    "类别 クラス"
)
LABELS = TARGETS | CLASSES | word_set("category categoria categoría resultado")
OUTCOMES = word_set(
    "survived survival churn churned exited attrition fraud default defaulted spam sentiment "
    "sentimen emotion stance intent species status died death mortality relapse recurrence cancer "
    "malignant pathogenic active activity toxic anomaly attack fake"
)
FEATURES = word_set(
    "sex gender male female age smoker smoking married race ethnicity education region country "
    "city income has flag feature feat"
)
SCORES = word_set(
    "score scores prob probs proba probas probability probabilities p pr risk logit logits "
    "confidence conf posterior likelihood chance softmax sigmoid oof probabilidade probabilidad "
    "probabilité wahrscheinlichkeit 概率 確率 احتمال"
)
MODELS = word_set(
    "model modelo modèle modell classifier clf baseline ensemble stack stacking blend voting "
    "logistic logreg lr linear lasso ridge glm glmnet forest rf tree dt stump svm svc knn bayes "
    "nb gnb lda qda boosting boost gbm gb xgb xgboost lgb lgbm lightgbm catboost adaboost mlp nn "
    "net cnn rnn lstm gru resnet densenet efficientnet vgg vit bert roberta distilbert deberta "
    "transformer gpt llama ai llm claude gemini mistral qwen deepseek gemma chatgpt vader "
    "textblob ours proposed fasttext electra albert xlnet xlm scibert biobert finbert bilstm "
    "alexnet mobilenet inception xception convnext swin yolo unet gnn gcn tabnet perceptron"
)
IDS = word_set("id ids idx index row uid uuid guid key nr no number inst unnamed")
CASES = word_set(
    "patient mrn subject subj participant person document doc image img case slide paciente sujeto "
    "sujet proband 患者 مريض"
)
PATIENTS = word_set("patient mrn paciente 患者 مريض")
ITEMS = word_set("sample example instance item question record file filename path sentence")
MODEL_WORDS = word_set(
    "model models method classifier clf algorithm algo learner estimator system architecture arch "
    "config wflow modelo modèle modell 模型 モデル"
)
OUTPUTS = word_set("output response completion generation raw")
FOLDS = word_set("fold folds kfold cv resample")
REPEATS = word_set("repeat repeats rep repetition run seed trial iteration iter")
ANNOTATORS = word_set("annotation annotator annotators rater labeler labeller human")
TESTING = word_set("test testing holdout external prueba teste 测试 测试集 テスト اختبار")
HELD_OUT = TESTING | word_set("val valid validation dev eval")
TRAINING = word_set(
    "train training entrenamiento treino treinamento entraînement apprentissage 训练 训练集 訓練 "
    "学習 تدريب"
)
PARTS = word_set("split set subset partition part phase")
SETTINGS = word_set("epoch step checkpoint threshold prompt temperature condition variant setting")
DATA_SETS = word_set("dataset datasets task tasks benchmark corpus")
WITHIN_A_CASE = word_set("visit slice eye side frame time date day week month year view session")
SITES = word_set("site hospital center centre clinic institution")
FREQUENCY = word_set(
    "count counts freq frequency n num cases total anzahl häufigkeit frequência frecuencia "
    "effectif 频数 度数"
)
WEIGHTS = word_set("weight weights wt w sampleweight ipw")
SAMPLING = word_set("sample sampling survey case design ip ipw inverse instance obs sampleweight")
# Words that say what kind of value a column holds, and not whose it is.
FILLERS = word_set("value values val name names code codes text str test wert of the is 值 値")
FLAGS = word_set(
    "correct incorrect correctness match matches matched error errors wrong right hit "
    "misclassified acc accuracy loss "
    "agree agreement equal residual entropy uncertain uncertainty std se ci lower upper"
)
BOOKKEEPING = (
    IDS
    | FOLDS
    | REPEATS
    | word_set("threshold split epoch step batch weight count freq time length")
)
GENERIC = TRUTH | PREDICTED | LABELS | SCORES | FILLERS
_COMPOUNDS = GENERIC | IDS | CASES | FLAGS
# Scripts that write no spaces, or that join an article to the word.
_UNSPACED = re.compile("|".join(sorted((x for x in _COMPOUNDS if x[0] > "\u0600"), key=len)[::-1]))

_ARABIC_VOWELS = re.compile("[\u064b-\u0652]")

Hint = Literal["truth", "label", "predicted", "score", "model", "bookkeeping", ""]


def _split(word: str) -> list[str]:
    """Parts words that were run together, such as realclass or ypred."""
    if word in _COMPOUNDS or word in MODELS:
        return [word]
    if known := _UNSPACED.findall(word):
        return [*known, *filter(None, _UNSPACED.split(word))]
    for at in range(1, min(len(word), 16)):
        start, rest = word[:at], word[at:]
        if start in _COMPOUNDS - {"p", "pr", "no", "is"} and rest in _COMPOUNDS - {"p", "y"}:
            return [start, rest]
    return [word]


def plain_words(text: str) -> list[str]:
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", _ARABIC_VOWELS.sub("", text)
    )
    return re.findall(r"\d+|[^\W\d_]+", text_key(spaced))


@lru_cache(maxsize=4096)
def words_of(heading: str) -> tuple[str, ...]:
    """Two ways to name the truth take two words each, and are given here as "true"."""
    words = plain_words(heading)
    joined = [word for word in map("".join, pairwise(words)) if word in MODELS]  # LogReg, XGBoost
    parts = [*(part for word in words for part in _split(word)), *joined]
    names_an_answer = "is" not in parts and (LABELS | {"option", "choice"}) & {*parts}
    if "correct" in parts and names_an_answer and not PREDICTED & {*parts}:
        return ("true", *(part for part in parts if part != "correct"))
    return ("y", "true") if {*parts} == {"y", "test"} else tuple(parts)


def hint_of(heading: str) -> Hint:
    """A first impression, for finding a header. A column's role is weighed from all its words."""
    words = set(words_of(heading))
    hints: tuple[tuple[Hint, frozenset[str]], ...] = (
        ("bookkeeping", FLAGS | {"threshold"}),
        ("predicted", PREDICTED),
        ("score", SCORES),
        ("truth", TRUTH),
        ("model", MODELS),
        ("label", LABELS),
        ("bookkeeping", BOOKKEEPING),
    )
    return next((hint for hint, telling in hints if words & telling), "")
