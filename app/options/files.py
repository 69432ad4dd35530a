"""What a user can say about a file of predictions. Whatever is left blank is proposed."""

from typing import Literal, Self

from pydantic import Field, ValidationError

from ..problem import Proposal
from .cases import OF_EACH_MODEL, CaseOptions, Repeated, Text, YesOrNo

Encoding = Literal["utf-8", "utf-16", "cp1252", "cp932", "gb18030", "cp1256"]
Quotes = Literal["double", "backslash", "line"]
Separator = Literal["tab", "semicolon", "pipe", "comma", "space"]
NO_COLUMN = "none"


class FileOptions(CaseOptions):
    truth: Text = Field("", description="Column of actual classes, by name or number.")
    predicted: Repeated[Text] = Field([], description="Column of labels or scores, for each model.")
    probabilities: Repeated[Text] = Field([], description="Instead: a column for each class.")
    with_scores: bool = Field(False, description="Add to labels the scores that yield them.")

    group: Text = Field("", description="Column of subgroups or folds, or several joined by +.")
    run: Text = Field("", description="Column of seeds or repeats, or several; or `none`.")
    dataset: Text = Field("", description="Column of data sets or tasks, or several; or `none`.")
    model: Text = Field("", description="Column that names each row's model, or `none`.")
    cluster: Text = Field("", description="Column of patient, document or case ids, or `none`.")
    count: Text = Field("", description="Column of frequencies, or `none`.")
    weight: Text = Field("", description="Column of sampling weights, or `none`.")
    split: Text = Field("", description="Column that parts training from test rows, or `none`.")
    part: Text = Field("", description="The value of `split` to evaluate.")
    tune_on: Text = Field("", description="The value of `split` to tune on, or `none`.")
    id: Text = Field("", description="Column to join `truth_file` on, or to pair models by.")
    truth_id: Text = Field("", description="The column of `truth_file` that `id` matches.")
    truth_sheet: Text = Field("", description="The sheet of `truth_file`.")
    truth_header: YesOrNo = Field("auto", description="Whether `truth_file` has a header.")

    sheet: Text = Field("", description="Sheet of a workbook, or key of a JSON object.")
    encoding: Encoding | None = Field(None, description="Of a text file.")
    separator: Separator | None = Field(None, description="Between the cells of a text file.")
    quotes: Quotes | None = Field(None, description="How quotation marks are meant.")
    decimal: Literal["point", "comma"] | None = Field(None, description="The decimal mark.")
    header: YesOrNo = Field("auto", description="Whether the file has a header.")
    row_names: YesOrNo = Field("auto", description="Whether the first column lacks a heading.")
    ragged: Literal["ask", "drop"] = Field("ask", description="Rows whose cells would shift.")

    @property
    def names_one_model(self) -> bool:
        return len(self.predicted) == 1

    def accepting(self, proposal: Proposal) -> Self:
        """Unchanged if the proposal is not valid, as with a name that is too long."""
        try:
            accepted = FileOptions.model_validate(proposal)
        except ValidationError:
            return self
        return self.model_copy(update={name: getattr(accepted, name) for name in proposal})


REPEATED_FIELDS = ("predicted", "probabilities", *OF_EACH_MODEL, "settings_for", "fate")
COLUMN_ROLES = ("group", "model", "cluster", "run", "dataset", "count", "weight", "split")
JOINT_ROLES = ("group", "model", "run", "dataset")
"""Those that several columns may have together."""
FORMAT_FIELDS = ("sheet", "encoding", "separator", "quotes", "header", "row_names")
