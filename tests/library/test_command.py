"""The command as a gate in CI, its report and its help."""

import pytest

import mcc_calculator as mcc
from mcc_calculator.cli import main
from mcc_calculator.cli.options import GROUPS
from mcc_calculator.options.counts import CountsOptions
from mcc_calculator.options.files import FileOptions
from tests.reading.test_cases import CASES

SAMPLE = ["file", str(mcc.SAMPLE_FILE)]
DATASETS = ["file", str(CASES / "datasets.csv")]
VALIDATION = ["file", str(CASES / "validation_and_test.csv")]


@pytest.mark.parametrize(
    ("arguments", "claim", "status"),
    [
        (SAMPLE, "logistic_regression > naive_bayes", 0),
        (SAMPLE, "naive_bayes > logistic_regression", 1),
        (SAMPLE, "logistic_regression>random_forest", 1),
        (SAMPLE, "logistic_regression > random_forest - 0.03", 0),
        (SAMPLE, "logistic_regression > random_forest − 0,02", 1),
        (SAMPLE, "logistic_regression > naive_bayes + 0.04", 1),
        (SAMPLE, "logistic_regression > 0.92", 0),
        (SAMPLE, "logistic_regression > 0.93", 1),
        ([*SAMPLE, "--threshold", "1.5"], "naive_bayes > -1", 1),
        ([*SAMPLE, "--tuned"], "logistic_regression > 0", 1),
        ([*SAMPLE, "--second", "naive_bayes"], "random_forest > decision_tree", 2),
        (SAMPLE, "svm > 0.5", 2),
        (SAMPLE, "naive_bayes >= 0.5", 2),
        (["file", str(CASES / "seeds.csv")], "pred_a > pred_b", 1),
        (DATASETS, "pred_a > pred_b", 1),
        (DATASETS, "pred_a > 0.55", 0),
        (DATASETS, "pred_a > pred_b - 0.1", 2),
        ([*DATASETS, "--group", "dataset"], "pred_a > pred_b", 1),
        ([*VALIDATION, "--tune", "mcc"], "score > 0.25", 0),
    ],
)
def test_a_requirement_holds_only_if_the_whole_interval_says_so(capsys, arguments, claim, status):
    assert main([*arguments, "--require", claim]) == status
    assert [f"Met: {claim}.", f"Not met: {claim}.", "--require: "][
        status
    ] in capsys.readouterr().err


def test_a_tuned_threshold_is_held_to_what_is_expected_on_new_cases():
    found = mcc.from_file(VALIDATION[1], tune="mcc", tune_on="none")
    between = (found.held_out.interval.low + found.interval.low) / 2
    assert not found.check(f"score > {between}")
    assert found.check(f"score > {found.held_out.interval.low - 0.001}")


def test_names_with_signs_in_them():
    truth = [1, 0] * 50
    found = mcc.compare(truth, {"gpt-4 > all": truth, "gpt": truth[::-1], "gpt-4": truth})
    assert found.check("gpt-4 > all > gpt-0.5")
    assert not found.check("gpt-4 > all > gpt-4")


def test_each_requirement_is_reported_and_the_report_is_still_saved(capsys, tmp_path):
    claims = ["--require", "naive_bayes > 0.9", "--require", "naive_bayes > 0.5"]
    assert main([*SAMPLE, *claims, "--report", str(tmp_path / "r.zip")]) == 1
    assert [x.partition(":")[0] for x in capsys.readouterr().err.splitlines()] == ["Not met", "Met"]
    assert (tmp_path / "r.zip").read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    "arguments", ["counts --tp 5 --tn 4 --fp 1 --fn 2", "reconstruct --n 110 --accuracy 92.7%"]
)
def test_the_other_commands_save_a_report(tmp_path, arguments):
    assert main([*arguments.split(), "--report", str(tmp_path / "r.html")]) == 0
    assert "To reproduce it" in (tmp_path / "r.html").read_text()


def test_a_report_never_replaces_the_file_that_is_read(capsys, tmp_path):
    (path := tmp_path / "data.zip").write_bytes(b"mine")
    assert main(["file", str(path), "--report", str(path)]) == 2
    assert main([*SAMPLE, "--report", str(tmp_path / "r.pdf")]) == 2
    assert main([*SAMPLE, "--report", str(tmp_path / "no" / "r.html")]) == 2
    assert path.read_bytes() == b"mine"


@pytest.mark.parametrize(("command", "model"), [("file", FileOptions), ("counts", CountsOptions)])
def test_every_option_is_in_a_group(capsys, command, model):
    assert model.model_fields.keys() <= {name for x in GROUPS[command].values() for name in x}
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert "\nintervals:\n  --level" in capsys.readouterr().out


def test_no_answer_is_cut_from_the_list(capsys, tmp_path):
    names = [f"column{k}" for k in range(60)]
    rows = [[(row * 7 + k * row // 3) % 2 for k in range(60)] for row in range(40)]
    (tmp_path / "a.csv").write_text("\n".join(",".join(map(str, x)) for x in [names, *rows]))
    assert main(["file", str(tmp_path / "a.csv")]) == 2
    assert {*names} <= {*capsys.readouterr().err.split()}
