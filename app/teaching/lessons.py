"""The course. In each lesson the learner predicts, then tries, and only then is told."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from ..explain.formatter import Formatter
from ..explain.language import message
from ..stats.counts import CELLS
from . import checks, scenes
from .emails import EMAILS
from .meaning import Question
from .scenes import Scene, Setting

JUMPS = ("answer", "start")


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    question: str
    guesses: tuple[str, ...]
    answer: int
    task: str
    """What to try."""
    settles: Callable[[Setting], bool]
    """Whether the picture now answers the question."""
    takeaway: str
    scene: Callable[[Setting, Formatter], Scene]
    check: Callable[[Formatter], Question]
    values: range
    start: int
    cover: Setting
    """For its picture on the index."""
    control: str = ""
    """The slider's label, if it has one."""
    actions: tuple[str, ...] = ()
    facts: Callable[[Formatter], dict[str, object]] = lambda formatter: {}
    """Numbers for the placeholders in its sentences."""
    classes: tuple[str, str] = ("", "")

    def after(self, setting: Setting, action: str) -> Setting:
        """The effect of a button. A presenter can also jump to the answer, and back."""
        if action in JUMPS:
            return self.goal if action == "answer" else self.opening
        match action if action in self.actions else None:
            case "swap":
                return replace(setting, swapped=not setting.swapped)
            case "double":
                return replace(setting, doubled=not setting.doubled)
            case "draw":
                return replace(setting, draws=setting.draws + 1)
            case cell if cell in CELLS and setting.value < len(EMAILS):
                if EMAILS[setting.value].cell == cell:
                    return Setting(setting.value + 1)
                return replace(setting, slipped=True)
        return setting

    @property
    def opening(self) -> Setting:
        return Setting(self.start)

    @property
    def goal(self) -> Setting:
        """A setting that answers the question, with the slider as near as can be to its start."""
        nearest = sorted(self.values, key=lambda value: abs(value - self.start))
        return next(filter(self.settles, map(Setting, nearest)), self.cover)

    def formatter(self, plain: Formatter) -> Formatter:
        positive, negative = map(plain.lang.say, self.classes)
        return replace(plain, positive=positive, negative=negative)


def _rarer_disease_facts(formatter: Formatter) -> dict[str, object]:
    rare, percent = scenes.screened(scenes.RARE), formatter.lang.numbers.percent
    ill = percent(rare.tp / (rare.tp + rare.fp), 0)
    return {"rate": percent(scenes.TEST_RATE), "prevalence": percent(scenes.RARE), "share": ill}


_SMALL_SAMPLE = 30
FRAUD_CLASSES = message("fraud"), message("legitimate")
PATIENT_CLASSES = message("sick"), message("healthy")

LESSONS = {
    "four-boxes": Lesson(
        title=message("Four boxes"),
        question=message(
            "A spam filter looks at each email and says “spam” or “not spam”. In how many "
            "different ways can it be wrong?"
        ),
        guesses=(message("One"), message("Two"), message("Four")),
        answer=1,
        task=message("Put each email in its box."),
        settles=lambda setting: setting.value == len(EMAILS),
        takeaway=message(
            "It can miss spam, or raise a false alarm. With the two ways to be right, that makes "
            "four boxes, called a confusion matrix. The MCC turns them into one number: +1 for "
            "always right, 0 for no better than guessing, and −1 for always wrong."
        ),
        scene=scenes.four_boxes,
        check=checks.silent_alarm,
        values=range(len(EMAILS) + 1),
        start=0,
        cover=Setting(len(EMAILS)),
        actions=CELLS,
        classes=(message("spam"), message("not spam")),
    ),
    "why-this-formula": Lesson(
        title=message("Why this formula"),
        question=message(
            "The two kinds of right answer make a blue rectangle, and the two kinds of error an "
            "orange one. What is the MCC when their areas are equal?"
        ),
        guesses=(message("Minus one"), message("Zero"), message("One half")),
        answer=1,
        task=message("Slide until the two areas are equal."),
        settles=lambda setting: setting.value == scenes.BALANCE,
        takeaway=message(
            "The areas are equal when the classifier says “positive” equally often for both "
            "classes, so its answer tells you nothing. More blue is better than chance; more "
            "orange is worse. Now slide away and double every count, to see why the root is there."
        ),
        scene=scenes.why_this_formula,
        check=checks.sign_of_the_areas,
        values=range(21),
        start=4,
        cover=Setting(6),
        control=message("Negative cases called positive"),
        actions=("double",),
    ),
    "accuracy-trap": Lesson(
        title=message("The accuracy trap"),
        question=message(
            "Of {n} payments, {frauds} are fraud. A detector is {accuracy} accurate. How many of "
            "the frauds must it catch?"
        ),
        guesses=(message("Nearly all"), message("About half"), message("Possibly none")),
        answer=2,
        control=message("Frauds caught, at the same accuracy"),
        values=range(scenes.FRAUDS + 1),
        start=scenes.FRAUDS,
        cover=Setting(20),
        task=message("Slide down as far as the accuracy allows."),
        settles=lambda setting: setting.value == 0,
        takeaway=message(
            "A detector that never raises an alarm is also {accuracy} accurate. The MCC falls as "
            "the frauds slip through, and is undefined at the end. When one class is rare, "
            "accuracy mostly measures how rare it is."
        ),
        scene=scenes.accuracy_trap,
        check=checks.idle_inspector,
        facts=lambda formatter: {
            "n": scenes.PAYMENTS,
            "frauds": scenes.FRAUDS,
            "accuracy": formatter.lang.numbers.percent(
                1 - Decimal(scenes.FRAUDS) / scenes.PAYMENTS
            ),
        },
        classes=FRAUD_CLASSES,
    ),
    "f1-blind-spot": Lesson(
        title=message("What F1 cannot see"),
        question=message(
            "The F1 score is a popular grade for a test, from 0 to 1. Take away the healthy people "
            "that a medical test gets right, and change nothing else. What happens to its F1?"
        ),
        guesses=(message("It falls"), message("It stays the same"), message("It rises")),
        answer=1,
        control=message("Healthy people classified correctly"),
        task=message("With “sick” as positive, slide down to zero."),
        settles=lambda setting: setting.value == 0 and not setting.swapped,
        values=range(0, scenes.MOST_HEALTHY + 1, scenes.PEOPLE_PER_DOT),
        cover=Setting(200),
        start=200,
        takeaway=message(
            "True negatives are not in the formula for F1, so it cannot tell a good classifier "
            "from one that gets every negative case wrong. Swap the classes and F1 changes, "
            "although the classifier has not. The MCC uses all four cells and ignores the swap."
        ),
        scene=scenes.f1_blind_spot,
        check=checks.more_irrelevant_pages,
        actions=("swap",),
        classes=PATIENT_CLASSES,
    ),
    "prevalence": Lesson(
        title=message("Same test, rarer disease"),
        question=message(
            "A test is right for {rate} of sick people and {rate} of healthy people. Only "
            "{prevalence} of people are sick. How many of those who test positive are sick?"
        ),
        guesses=(message("Nearly all"), message("About half"), message("Fewer than one in ten")),
        answer=2,
        control=message("Prevalence"),
        values=scenes.PREVALENCES,
        start=50,
        takeaway=message(
            "At a prevalence of {prevalence}, only {share} of the positive results are right: a "
            "small share of the many healthy people outnumbers the few who are sick. Sensitivity "
            "and specificity stay put, but precision and the MCC depend on who is tested."
        ),
        scene=scenes.rarer_disease,
        check=checks.faulty_parts,
        facts=_rarer_disease_facts,
        task=message("It starts where half are sick. Slide down to {prevalence}."),
        settles=lambda setting: setting.value == scenes.RARE * 100,
        cover=Setting(8),
        classes=PATIENT_CLASSES,
    ),
    "small-samples": Lesson(
        title=message("Small samples"),
        question=message(
            "You test one classifier on {n} cases, then on {n} others from the same population. "
            "How close will the two MCCs be?"
        ),
        guesses=(
            message("Identical"),
            message("Within a few hundredths"),
            message("Often a tenth or more apart"),
        ),
        answer=2,
        control=message("Cases in each test set"),
        values=scenes.SAMPLE_SIZES,
        start=_SMALL_SAMPLE,
        takeaway=message(
            "The classifier never changes, yet its MCC jumps from one test set to the next. The "
            "interval tells you how far: it nearly always covers the true value. To halve its "
            "width you need about four times as many cases."
        ),
        scene=scenes.small_samples,
        check=checks.half_the_width,
        facts=lambda formatter: {"n": _SMALL_SAMPLE},
        actions=("draw",),
        task=message("With {n} cases in each, draw five more test sets."),
        settles=lambda setting: setting.draws > 5 and setting.value <= _SMALL_SAMPLE,
        cover=Setting(_SMALL_SAMPLE, draws=scenes.SAMPLES_SHOWN),
    ),
    "threshold": Lesson(
        title=message("Moving the threshold"),
        question=message(
            "Sick people tend to score higher than healthy people, but the groups overlap. If you "
            "raise the threshold, what happens to the errors?"
        ),
        guesses=(
            message("Both kinds become rarer"),
            message("Fewer false alarms, more misses"),
            message("Fewer misses, more false alarms"),
        ),
        answer=1,
        control=message("Threshold"),
        values=range(0, 101, scenes.THRESHOLD_STEP),
        start=36,
        takeaway=message(
            "A threshold trades one kind of error for the other, and none removes both. The MCC "
            "peaks where the groups overlap, but the right threshold depends on what each error "
            "costs. An MCC always belongs to one threshold."
        ),
        scene=scenes.moving_threshold,
        check=checks.lower_threshold,
        task=message("Slide the threshold well to the right."),
        settles=lambda setting: setting.value >= 56,
        cover=Setting(52),
        classes=PATIENT_CLASSES,
    ),
    "correlation": Lesson(
        title=message("The MCC is a correlation"),
        question=message(
            "Write each class as 0 or 1, and plot the predictions against the truth. If half of "
            "the predictions in each class are wrong, what does the line of best fit do?"
        ),
        guesses=(message("It climbs"), message("It lies flat"), message("It slopes down")),
        answer=1,
        control=message("Wrong predictions"),
        values=range(0, 2 * scenes.EACH_CLASS + 1, 2),
        start=4,
        takeaway=message(
            "The MCC is Pearson’s correlation of these points. A climbing line means agreement, a "
            "flat one means that the predictions tell you nothing, and a falling one means that "
            "they are inverted. Here both axes have the same spread, so the slope equals the MCC."
        ),
        scene=scenes.correlation,
        check=checks.opposite_predictions,
        task=message("Slide until half of the predictions are wrong."),
        settles=lambda setting: setting.value == scenes.EACH_CLASS,
        cover=Setting(6),
    ),
}
