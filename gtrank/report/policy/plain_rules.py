"""Rules as a reader with no economics can follow them. Two settings that differ never read the same."""

from collections.abc import Sequence

from gtrank.analysis.policy.added_tactics import is_assumed
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed, mid_sentence
from gtrank.model.levers import Lever
from gtrank.model.payoffs import REWARDS
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario, Tactic
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import exact_percent, number, rule_name
from gtrank.report.market.inputs import Phrasing, lever_setting

_RANKERS = {
    "softmax": "a chance for close runners-up ({} randomness)",
    "threshold": "equal turns for pages within {} of the best",
    "proportional": "chances that follow quality ({} randomness)",
    "lottery": "a random pick in {} of searches",
    "shapley": "readers shared out by what each page adds",
}
_RANDOMNESS = (
    "Randomness runs from 0%, where the best page always comes first, to 100%, where every page on the topic has the "
    "same chance."
)
_BOOST = "With a boost of 10%, a page of 50% quality ranks as one of 60%, though it is no better."
_PENALTY = "With a penalty of 10%, a page of 50% quality ranks as one of 40%, though it is no worse."
_ANSWERS = (
    "Readers who get an AI answer visit no publisher. A source that is paid for an answer earns as from a visit, which "
    "counts as traffic. The model does not say who pays, and the advice does not weigh that bill."
)
FREE_DETECTION = "The model puts no price on detection, and lets it flag no honest page: weigh both against any gain."


def _ranker(ranking: Ranking) -> str:
    if ranking.is_prp or not (ranking.name in _RANKERS or RANKERS[ranking.name].uses_randomness):
        return rule_name(ranking)
    randomness = exact_percent(ranking.randomness)
    if ranking.name in _RANKERS:
        return _RANKERS[ranking.name].format(randomness)
    return f"{ranking.name} ({randomness} randomness)"


def _lever(lever: Lever, scenario: Scenario, write: Naming = isolated) -> str:
    value = lever.value(scenario)
    size = exact_percent(abs(value))
    if lever.publisher is not None and value:
        name = write(scenario.publisher_names[lever.publisher])
        return f"a {'boost' if value > 0 else 'penalty'} of {size} for {name}"
    phrases = {
        "share": f"AI answers for {size} of readers" if value else "no AI answers",
        "fidelity": f"answers {size} as good as the best page",
        "detection": f"a check that sees through {size} of the gaming" if value else "no check on gaming",
        "credit": f"sources paid for {size} of answers" if value else "sources unpaid",
        "positions": f"{value:.0f} results shown for each search" if value > 1 else "",
    }
    return phrases.get(lever.kind) or lever_setting(lever, scenario, write)


PLAIN = Phrasing(_ranker, _lever)


def _tactic(tactic: Tactic, market: Scenario) -> str:
    def shifted(size: float) -> str:
        return f"{number(abs(100 * size), 3)} points {'better' if size > 0 else 'worse'}"

    effects = [f"makes a page {shifted(tactic.quality)}"] if tactic.quality else []
    effects += [f"gets it ranked as if {shifted(tactic.appeal)} than it is"] if tactic.appeal else []
    effects += (
        [f"{'costs' if tactic.cost > 0 else 'saves'} {exact_percent(abs(tactic.cost))} of all traffic"]
        if tactic.cost
        else []
    )
    source = "; gtrank added it, with invented numbers" if is_assumed(tactic, market) else ""
    return f"“{isolated(tactic.name)}” {listed(effects) or 'changes nothing'}{source}."


def meanings(settings: Sequence[Scenario]) -> list[str]:
    """What the phrases for these settings leave unsaid."""
    boosts = [publisher.boost for setting in settings for publisher in setting.publishers]
    notes = {
        _RANDOMNESS: any("randomness" in _ranker(setting.ranker) for setting in settings),
        _BOOST: max(boosts) > 0,
        _PENALTY: min(boosts) < 0,
        _ANSWERS: any(setting.answer.share for setting in settings),
        **{_tactic(tactic, settings[0]): True for tactic in settings[0].tactics},
    }
    rewards = [REWARDS[name] for name in dict.fromkeys(setting.reward for setting in settings)]
    pay = [f"With pay for {reward.paid_for}, {mid_sentence(reward.motive)}." for reward in rewards]
    return [
        *(note for note, applies in notes.items() if applies),
        *(pay if rewards != [REWARDS["satisfaction"]] else []),
    ]
