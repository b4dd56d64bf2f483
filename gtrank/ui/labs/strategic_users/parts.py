"""The controls and figures that the views share."""

from gtrank.labs.strategic_users.limit import Response
from gtrank.labs.strategic_users.settings import ITEMS, StrategicUsersSettings
from gtrank.ui import lab, show

Page = lab.Page[StrategicUsersSettings]


def pick_items(page: Page, field: str, label: str, term: str) -> None:
    page.form.pills(field, label, dict(enumerate(ITEMS)), term=term)


def mixed_rates(page: Page) -> None:
    for genre in ("music", "sport"):
        label = f"“Mixed taste” clicks on {genre}"
        page.form.slider(f"mixed_{genre}", label, 0.05, format="percent", term="mixed_model")


def true_model(page: Page) -> None:
    page.form.toggle("true_model", "Add the model “Her true taste”", term="true_model")


def game(page: Page) -> None:
    """What she likes, and in a fold the platform's settings, but for those that the view has as its main control."""
    form, settings = page.form, page.settings
    with page.controls:
        pick_items(page, "likes", "She likes", "likes")
    with page.controls, show.extras("The platform", "platform"):
        form.slider("randomness", "Randomness in the feed", 0.01, format="%.2f", term="randomness")
        form.slider("fan_rate", "Click chance of a fan", 0.01, format="percent", term="models")
        if settings.view != "richer":
            form.toggle("mixed_model", "Add the model “Mixed taste”", term="mixed_model")
            if settings.mixed_model:
                mixed_rates(page)
        if settings.view != "trust":
            true_model(page)


def payoff(page: Page, label: str, term: str, value: float, baseline: float = 0, name: str = "") -> show.Figure:
    """A key figure per 100 items, with its change against a baseline that has a name."""
    return page.figure(label, 100 * value, term, (100 * baseline, name) if name else None)


def naive_and_strategic(page: Page, response: Response) -> list[show.Figure]:
    naive, strategic = response.naive.welfare, response.strategic.welfare
    return [
        payoff(page, "Her welfare, naive", "naive", naive),
        payoff(page, "Her welfare, strategic", "strategic", strategic, naive, "naive"),
    ]


def basis(exact: bool) -> dict[show.Kind, str]:
    note = "Long-run figures, per 100 items shown."
    return {"exact": note} if exact else {"bound": f"{note} Where several models survive, the worst counts."}
