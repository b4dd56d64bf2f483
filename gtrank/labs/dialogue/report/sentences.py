"""Results in words. Costs are counted in screens of results."""

import math

from gtrank.basics.wording import counted, listed
from gtrank.labs.dialogue.jaguar import SENSES, label, title
from gtrank.labs.dialogue.planner import Engine, Plan
from gtrank.labs.dialogue.play import SKIP, Conversation, Turn
from gtrank.labs.dialogue.reading import Reading
from gtrank.labs.dialogue.search import TOLERANCE
from gtrank.labs.dialogue.settings import READING_ITEMS
from gtrank.labs.dialogue.tree import Branch
from gtrank.report.drawing.words import amount, gap, rounded_down, whole

ENGINES: dict[Engine, str] = {"best": "Best policy", "prp": "Best result first (PRP)", "likeliest": "Likeliest sense"}


def reason(turn: Turn, engine: Engine) -> str:
    """Why the engine plays this card."""
    if engine == "prp":
        return "It always shows the likeliest results left, and never asks."
    if engine == "likeliest":
        return "It treats the likeliest sense as certain, so it never asks."
    showing, asking = amount(turn.move.show_cost), amount(turn.move.ask_cost)
    if math.isinf(turn.move.ask_cost):
        return f"It has no useful question left, and expects the rest of the search to cost {showing}."
    if asking == showing:
        verdict = "Asking is no cheaper" if turn.documents else "Asking is a shade cheaper"
        return f"{verdict}: it expects the rest of the search to cost about {showing} either way."
    return f"It expects the rest of the search to cost {asking} if it asks now, and {showing} if it shows results."


def _reply(turn: Turn) -> str:
    if turn.reply is None:
        return ""
    if not turn.documents:
        return f"Answered “{SENSES[turn.reply]}”"
    return "Skipped" if turn.reply == SKIP else f"Opened {label(list(turn.documents)[turn.reply])}"


def _card(turn: Turn) -> str:
    return f"Shows {', '.join(map(label, turn.documents))}" if turn.documents else "Asks"


def history(conversation: Conversation, engine: Engine) -> dict[str, list[object]]:
    """The moves so far as columns, with the two expected costs that the best policy weighed at each."""
    turns = conversation.turns
    columns: dict[str, list[object]] = {
        "Move": list(range(1, len(turns) + 1)),
        "The engine": [_card(turn) for turn in turns],
        "You": [_reply(turn) for turn in turns],
    }
    if engine == "best":
        columns["Cost left if it shows"] = [turn.move.show_cost for turn in turns]
        columns["If it asks"] = [None if math.isinf(turn.move.ask_cost) else turn.move.ask_cost for turn in turns]
    return columns


def situation(conversation: Conversation, engine: Engine) -> str:
    """What the engine believes, what it does and why; or how the search ended."""
    turns, search = conversation.turns, conversation.search
    if conversation.found:
        moves = counted(len(turns), "move")
        return f"You found “{title(conversation.found)}” in {moves}, at a cost of {amount(conversation.cost)}."
    if conversation.over:
        if search.accuracy == 1 and not all(turn.documents for turn in turns):
            return (
                "The engine took your answer as certain, and has no result left that fits it. Lower the accuracy of "
                "an answer to make it allow for slips."
            )
        return "You have skipped every result. The engine assumed that one of them was what you wanted."
    belief = search.belief(turns[-1].state).round(12)
    leaders = [f"the {SENSES[sense].lower()}" for sense, chance in enumerate(belief) if chance == belief.max()]
    if len(leaders) > 1:
        view = f"finds {listed(leaders)} equally likely"
    else:
        view = f"is {whole(belief.max())} sure that you mean {leaders[0]}"
    opening = "You search for “jaguar”. The engine"
    if len(turns) > 1:
        opening = f"After your {'skip' if turns[-2].documents else 'answer'} the engine"
    return f"{opening} {view}, and {'shows results' if turns[-1].documents else 'asks'}. {reason(turns[-1], engine)}"


def policy(plan: Plan, tree: Branch) -> str:
    if plan.policy == "never ask":
        return (
            "It should never ask here. No question saves more than it costs, so showing the best result first (PRP) "
            f"is the best policy, at an expected cost of {amount(plan.expected_cost)}."
        )
    screens = "one screen" if len(tree.screens) == 1 else f"{len(tree.screens)} screens"
    showing = f"show {screens} of results, and ask if nothing is opened"
    action = showing if tree.screens else "ask before it shows anything"
    return (
        f"It should {action}. A search then costs {amount(plan.expected_cost)} on average, which is "
        f"{gap(plan.prp_cost, plan.expected_cost)} less than never asking."
    )


def worth(limit: float) -> str:
    """Rounded down, so that asking pays at any cost below it."""
    decimals = 4 if 0 < limit < 0.01 else 2
    return amount(rounded_down(limit, decimals), decimals)


def threshold(plan: Plan, car_share: float, limit: float) -> str:
    opening = f"When {whole(car_share)} of searchers mean the car"
    if not limit:
        return f"{opening}, asking never pays at this accuracy and screen size, even when a question is free."
    return (
        f"{opening}, asking pays while a question costs less than about {worth(limit)} screens of results. At a cost "
        f"of {amount(plan.search.question_cost)} the best policy is to {plan.policy}."
    )


def comparison(plan: Plan) -> str:
    prp, likeliest = (
        "the same" if cost <= plan.expected_cost + TOLERANCE else f"{gap(cost, plan.expected_cost)} more"
        for cost in (plan.prp_cost, plan.likeliest_sense_cost)
    )
    return (
        f"The best policy costs {amount(plan.expected_cost)} a search. Showing the best result first (PRP) costs "
        f"{prp}, and acting on the likeliest sense alone costs {likeliest}."
    )


def reading(orders: Reading) -> str:
    best, prp = orders.best, orders.prp
    if best.surplus <= prp.surplus + TOLERANCE:
        text = f"Here it should: no order beats the likeliest first, with its surplus of {amount(prp.surplus)}."
    else:
        names = ", then ".join(READING_ITEMS[item] for item in best.items)
        text = (
            f"Not here. Showing {names} leaves the reader a surplus of {amount(best.surplus)}, against "
            f"{amount(prp.surplus)} with the likeliest first."
        )
    wasted = [name for name, index in zip(READING_ITEMS, orders.indices, strict=True) if index < -TOLERANCE]
    return f"{text} On average she loses by reading {' or '.join(wasted)} at all." if wasted else text
