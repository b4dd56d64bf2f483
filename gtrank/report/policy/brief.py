"""The policy brief, as one self-contained HTML page, and the workbook of its inputs and results."""

from itertools import groupby

from markupsafe import Markup

from gtrank import __version__
from gtrank.analysis.market.curves import MEASURES, Sweep
from gtrank.analysis.policy.assessment import Assessment
from gtrank.content.glossary import term
from gtrank.content.provenance import credit, heading
from gtrank.files import links
from gtrank.files.market_views import PolicyView
from gtrank.files.workbook import Sheet, write_workbook
from gtrank.report.drawing.markup import Picture, render, stylesheet
from gtrank.report.drawing.words import capital, ranker_name, setting
from gtrank.report.market import change_text, curves, market_pictures, market_text
from gtrank.report.market.inputs import inputs_table, rules
from gtrank.report.market.measures import SHORT
from gtrank.report.policy import policy_pictures, policy_text


def _plot(curve: Sweep, assessment: Assessment) -> Markup:
    """Welfare against randomness as SVG, which prints and needs no script."""
    stretches = [list(run) for known, run in groupby(curve.points, lambda point: point.worst is not None) if known]
    policy, baseline = assessment.comparison.policy, assessment.comparison.baseline
    values = [w for p in curve.points for w in (p.worst_welfare, p.best_welfare) if w is not None]
    values += [side.worst.welfare for side in (policy, baseline) if side.worst]
    bottom = max(0, int(min(values, default=0) * 10 - 0.2))
    top = min(10, int(max([curve.optimum, *values]) * 10) + 1)
    marked = policy.outcome if policy.scenario.ranker.name == curve.scenario.ranker.name else None
    return render(
        "plot",
        stretches=stretches,
        ticks=[tenth / 10 for tenth in range(bottom, top + 1)],
        x=lambda level: round(42 + 268 * level, 1),
        y=lambda welfare: round(140 - 130 * (welfare * 10 - bottom) / max(top - bottom, 1), 1),
        prp=baseline.worst and baseline.worst.welfare,
        now=marked and (policy.scenario.ranker.randomness, marked.welfare),
    )


def brief(assessment: Assessment, address: str = links.LOCAL_ADDRESS) -> str:
    """`address` is where the dashboard runs, for the share link."""
    comparison, study, found = assessment.comparison, assessment.study, assessment.design
    scenario, effect, curve = comparison.policy.scenario, comparison.effect, assessment.curve
    view = PolicyView(
        view="brief", uncertainty=study.plan.uncertainty, seed=study.plan.seed, **vars(found.floors) if found else {}
    )
    pictures = policy_pictures.of_comparison(comparison) | {
        "league": policy_pictures.league(assessment.rankers),
        "nearby": policy_pictures.outcome_shares(study.nearby, "Nearby"),
        "unrelated": policy_pictures.outcome_shares(study.unrelated, "Unrelated"),
        "curve": Picture(
            f"{capital(ranker_name(curve.scenario.ranker.name))}: {_lower(curves.finding(curve, 'welfare'))}",
            _plot(curve, assessment),
            {},
        ),
    }
    if effect and not (effect.before.strategies or effect.after.strategies) and len(scenario.topics) <= 5:
        sides = [
            (capital(setting(side.scenario.ranker)), side.scenario, outcome.profile)
            for side, outcome in ((comparison.baseline, effect.before), (comparison.policy, effect.after))
        ]
        pictures["arrangements"] = market_pictures.arrangements("Who offers what, and who gets the readers", *sides)
    return render(
        "brief",
        style=Markup(stylesheet()),
        heading=heading(scenario),
        policy=setting(scenario.ranker),
        terms=[term(key) for key in (scenario.ranker.name, "prp", "randomness", "equilibrium", *SHORT)],
        subject=policy_text.subject(assessment),
        finding=policy_text.finding(comparison),
        exact=comparison.exact,
        qualifications=policy_text.qualifications(comparison),
        holds_up=f"{policy_text.steadiness(comparison, study)} {policy_text.holds_up(study)}",
        stories=[
            (setting(side.scenario.ranker), market_text.story(side, side.worst))
            for side in (comparison.baseline, comparison.policy)
        ],
        movers=change_text.of_comparison(comparison),
        driver=policy_text.driver(study.nearby),
        study_basis=policy_text.study_basis(study),
        advice=f"{policy_text.advice(found)} {policy_text.margin(found)}" if found else "",
        floors={name: floor for name, floor in vars(found.floors).items() if floor} if found else {},
        caveat=curves.caveat(curve),
        pictures=pictures,
        inputs=inputs_table(scenario),
        rules=rules(scenario),
        credit=credit(scenario),
        version=__version__,
        link=links.link(address, "policy", assessment.given, view),
    )


def _lower(text: str) -> str:
    return text[0].lower() + text[1:]


def _sheet(picture: Picture) -> Sheet:
    return [list(picture.columns), *zip(*picture.columns.values(), strict=True)]


def workbook(assessment: Assessment) -> bytes:
    comparison, study = assessment.comparison, assessment.study
    scenario = comparison.policy.scenario
    summary = [
        ("Baseline", setting(comparison.baseline.scenario.ranker)),
        ("New ranker", setting(scenario.ranker)),
        ("Note", policy_text.subject(assessment)),
        ("Finding", policy_text.finding(comparison)),
        *(("Caution", note) for note in policy_text.qualifications(comparison)),
        ("Does it hold up?", f"{policy_text.holds_up(study)} {policy_text.driver(study.nearby, str)}"),
        ("Simulation", policy_text.study_basis(study)),
        ("Advice", policy_text.advice(assessment.design) if assessment.design else ""),
        ("Data", credit(scenario)),
        ("Version", f"gtrank {__version__}"),
        (
            "To use again",
            "Edit the sheets Market and Rules, then open this file in gtrank. The other sheets are not read.",
        ),
    ]
    sheets: dict[str, Sheet] = {"Summary": [("Item", "Text"), *(row for row in summary if row[1])]}
    sheets |= {key.capitalize(): _sheet(own) for key, own in policy_pictures.of_comparison(comparison).items()}
    keys = ("randomness", "count", "complete", "worst_welfare", "best_welfare", "price_of_anarchy", *MEASURES)
    curve = assessment.curve.to_dict()
    sheets["Rankers"] = _sheet(policy_pictures.league(assessment.rankers))
    sheets["Randomness"] = [
        ["Ranker", *(key.replace("_", " ").capitalize() for key in keys)],
        *([curve["ranker"], *(point[key] for key in keys)] for point in curve["points"]),
    ]
    sheets["Nearby markets"] = _sheet(policy_pictures.outcome_shares(study.nearby, ""))
    sheets["Unrelated markets"] = _sheet(policy_pictures.outcome_shares(study.unrelated, ""))
    return write_workbook(assessment.given, sheets)
