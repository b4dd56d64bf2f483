"""The controls that choose the regression duel's points."""

import streamlit as st

from gtrank.basics.errors import quoted
from gtrank.basics.wording import listed
from gtrank.files.csv_export import to_csv
from gtrank.labs.duels.regression import MOST_INPUTS, MOST_POINTS
from gtrank.labs.duels.samples import DIABETES_INPUTS, DIABETES_TARGET, Dataset, Sample, diabetes, simulated_sample
from gtrank.labs.duels.settings import DuelSettings
from gtrank.labs.duels.upload import LARGEST_FILE, read_datasets
from gtrank.ui import show, widgets
from gtrank.ui.lab import Page
from gtrank.ui.upload import Upload, Uploader

SOURCES = {"simulated": "Simulated points", "diabetes": "Diabetes study", "upload": "Your own table"}
_TABLE = Uploader("duels", "table", read_datasets, LARGEST_FILE)
_MOST_PILLS = 12


def choose(page: Page[DuelSettings]) -> Sample | None:
    """Draw the controls and return their points; None while there is no upload."""
    form, settings = page.form, page.settings
    form.include_files(_TABLE)
    form.include("your choice of columns", "upload_sheet", "upload_inputs", "upload_target", "upload_for")
    form.include("the other data's settings", "skew", "outliers", "size", "diabetes_inputs", "held_out")
    form.choice("source", "Data", SOURCES)
    if settings.source == "simulated":
        form.slider("skew", "Lopsided noise (skew)", 0.1, format="%.1f", term="skew")
        form.slider("outliers", "Outliers", 1, format="%d%%", term="outliers")
        form.slider("size", "Training points (sample size)", 5, term="held_out")
        return simulated_sample(settings.size, settings.skew, settings.outliers / 100, settings.seed)
    if settings.source == "diabetes":
        show.caption("442 patients. Both lines predict how far the disease advances in a year.")
        form.pills("diabetes_inputs", "Predict from", dict(enumerate(DIABETES_INPUTS)))
        inputs = [DIABETES_INPUTS[column] for column in dict.fromkeys(settings.diabetes_inputs)]
        dataset, target = diabetes(), DIABETES_TARGET
    else:
        with page.top:
            upload = _TABLE.current("nothing is shown")
        _TABLE.draw(f"Up to {MOST_POINTS:,} rows, the first naming the columns", type=["csv", "tsv", "txt", "xlsx"])
        if upload is None:
            show.download("An example table", lambda: to_csv(diabetes().columns), "diabetes.csv", "example_table")
            return None
        dataset, inputs, target = _columns(page, upload)
    form.slider("held_out", "Rows held out", 5, format="%d%%", term="held_out")
    return dataset.sample(inputs, target, settings.held_out / 100, settings.seed)


def _columns(page: Page[DuelSettings], upload: Upload[dict[str, Dataset]]) -> tuple[Dataset, list[str], str]:
    """The controls for an upload's sheet, inputs and target, and what they are set to.

    A choice holds only for the columns that it was made among, so another table starts from its own.
    """
    settings, sheets = page.settings, {name: name for name in upload.content}
    fitting = [name for name, table in upload.content.items() if settings.upload_for in ("", table.fingerprint)]
    sheet = settings.upload_sheet if settings.upload_sheet in fitting else next(iter(sheets))
    dataset = upload.content[sheet]
    asked = (settings.upload_inputs, settings.upload_target) if sheet in fitting else (None, None)
    inputs, target, lacked = dataset.chosen(*asked)
    missing = [f"no column {listed(lacked, 4)}"] if lacked else []
    if sheet in fitting and len(sheets) > 1 and settings.upload_sheet not in ("", sheet):
        missing.insert(0, f"no sheet {quoted(settings.upload_sheet)}")

    def use(names: list[str], predicted: str = target) -> None:
        swapped = [target if name == predicted else name for name in names]
        page.form.update(
            upload_sheet=sheet, upload_inputs=swapped, upload_target=predicted, upload_for=dataset.fingerprint
        )

    def turn_to(new: str) -> None:
        if (fingerprint := upload.content[new].fingerprint) != settings.upload_for:
            page.form.update(upload_inputs=None, upload_target=None)
        page.form.update(upload_sheet=new, upload_for=fingerprint)

    if missing:
        with page.top:
            instead = f"so this predicts {quoted(target)} from the columns marked below"
            st.warning(show.escape(f"{dataset.name} has {listed(missing)}, {instead}."), icon=":material/warning:")
            widgets.button("Keep these columns", "keep_columns", use, inputs)
    elif not settings.upload_for and asked != (None, None):
        use(inputs)  # a link that has no fingerprint is for the first table that fits it
    if len(sheets) > 1:
        widgets.choice("Sheet", "upload_sheet", sheet, turn_to, sheets)
    for note in dataset.notes:
        show.caption(note)
    widgets.choice("Predict", "upload_target", target, lambda new: use(inputs, new), {n: n for n in dataset.columns})
    others = [name for name in dataset.columns if name != target]
    options = widgets.bound("upload_inputs", inputs, use)
    if len(others) <= _MOST_PILLS:
        st.pills("Predict from", others, selection_mode="multi", format_func=show.escape, wrap=True, **options)
    else:
        st.multiselect("Predict from", others, max_selections=MOST_INPUTS, wrap=True, **options)
    return dataset, inputs, target
