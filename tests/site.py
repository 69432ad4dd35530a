"""One address for each kind of page."""

from mcc_calculator.teaching.lessons import LESSONS
from tests.client import ALL_PANELS

LESSON_PATHS = [f"/lessons/{name}" for name in LESSONS]
ADDRESSES = [
    "/?digits=3",
    f"/?tp=3&fn=9&fp=12&tn=1&show={ALL_PANELS}&population=0.02&pasted=rows-first&threshold=0.5",
    f"/?tp=95&fn=0&fp=5&tn=0&show={ALL_PANELS}",
    "/?tp=5&fn=0&fp=0&tn=5&method=bootstrap&tuned=1&show=more,intervals,embed",
    "/?sensitivity=0.9&specificity=0.8&prevalence=0.125&n=196",
    "/?tp=x&fn=&fp=0.5&tn=1&level=7",
    "/?present=1",
    "/embed?show=steps,metrics,cases",
    "/compare?show=export",
    "/compare?design=paired",
    "/multiclass?show=paste,steps,confusions,classes,export",
    "/multiclass?matrix=3-0-0_2-0-0_1-x-0",
    "/predictions?digits=3",
    "/predictions?sample=1",
    "/lessons?digits=3",
    *(f"{path}?guess=2&seen=1" for path in LESSON_PATHS),
    "/lessons/four-boxes?value=12&show=steps,export",
    "/lessons/four-boxes?value=2&slipped=1",
    "/lessons/small-samples?seen=1&check=1",
    "/practice/homework?count=5",
    "/reconstruct?digits=3",
    "/reconstruct?n=110&accuracy=92.7%25&precision=96.9%25&recall=95.0%25",
    "/reconstruct?n=200&accuracy=0.90&precision=0.75&recall=0.80",
    "/reconstruct?n=100&positives=20&recall=0.93",
    "/practice/meaning?seed=1&choice=1",
    "/practice/worksheet?kind=meaning&count=3",
    "/practice/worksheet?kind=meaning&count=3&key=1",
    "/practice?seed=2&answer_tp=1&answer_fn=1&answer_fp=1&answer_tn=1&answer_result=0&show=solution",
    "/practice?own=1",
    "/practice/worksheet?count=4",
    "/practice/worksheet?count=2&key=1",
    "/guide?digits=3",
    "/methods?digits=3",
    "/docs?digits=3",
    "/nowhere?digits=3",
]
