"""What the Policy page's views share: the question, its two sets of rules, and their comparison."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from gtrank.analysis.market.compare import Comparison, rules_key
from gtrank.analysis.policy.added_tactics import can_use, is_gaming
from gtrank.analysis.policy.assessment import Inquiry
from gtrank.analysis.policy.axes import Axis, axes
from gtrank.files.policy_view import PolicyView
from gtrank.report.parts import Scene
from gtrank.report.policy import policy_text
from gtrank.report.policy.axis_text import axis_name
from gtrank.report.scenes import policy as scenes
from gtrank.solvers.budget import Progress
from gtrank.ui import editor, importer, results, show, state, widgets, work
from gtrank.ui.cache import Result
from gtrank.ui.dragging import declare
from gtrank.ui.form import Form
from gtrank.ui.market import Market
from gtrank.ui.policy import asking, rules


@dataclass(frozen=True)
class PolicyPage:
    """`market` is After. `effort` is that of the search on each side."""

    form: Form[PolicyView]
    inquiry: Inquiry
    market: Market
    comparison: Comparison
    effort: float

    def answer(self, sentence: str) -> None:
        self.market.answer(sentence)

    def scene(self, make: Callable[..., Scene], *arguments: Hashable, key: Hashable = None) -> Scene:
        """As `Market.scene`, but `drawn` once. `key` holds what shapes the arguments, beside the question."""
        declare.frames_of(make, *arguments)
        scene = self.drawn((make, key), lambda: make(scenes.Compared(self.inquiry, self.comparison), *arguments))
        with self.market.slot:
            show.parts(scene, "answer")
        return scene

    def drawn(self, key: Hashable, draw: Callable[[], Result]) -> Result:
        """Charts and documents are made once for all who ask the same. `key` holds what else shapes them."""
        return work.result("Drawing", (self.inquiry, self.effort, key), lambda progress: draw())

    def studied(self, label: str, key: Hashable, compute: Callable[[Progress], Result]) -> Result | None:
        """Work on many markets. With gaming it takes seconds even for a small market, and so waits for a button."""
        if not self.inquiry.after.has_appeal:
            return results.on_request(label, key, self.inquiry.after, compute)
        return work.on_request(label, key, compute, note="With gaming, this can take up to a minute.")

    def axis_names(self) -> dict[str, str]:
        """A question's own lever is among them even where the market has lost what it acts on."""
        inquiry = self.inquiry
        every = axes(inquiry.after) | {axis.key: axis for axis in (inquiry.axis, *inquiry.moved)}
        return {key: axis_name(axis, inquiry.after) for key, axis in every.items()}

    def pick_axis(self, label: str) -> Axis:
        names = self.axis_names()
        key, write = widgets.listing_key("axis", names.values()), lambda new: self.form.update(axis=new)
        widgets.choice(label, key, self.inquiry.axis.key, write, names)
        return self.inquiry.axis

    def is_vacuous(self) -> bool:
        """Whether the two sides have the same rules. If so, says that and offers a change to try."""
        if self.comparison.is_vacuous:
            with self.market.slot:
                show.parts(scenes.finding(scenes.Compared(self.inquiry, self.comparison)), "answer")
            self.offer_a_change()
        return self.comparison.is_vacuous

    def offer_a_change(self) -> None:
        inquiry = self.inquiry
        switch_on = partial(inquiry.question.trial, favoured=inquiry.favoured)
        if inquiry.question.lever == "detection" and not can_use(inquiry.after, is_gaming):
            label = "Let publishers game the ranker"
        elif rules_key(trial := switch_on(inquiry.after)) != rules_key(inquiry.before):
            label = show.escape(f"Try {policy_text.sides(inquiry.before, trial)[1]}")
        else:
            return
        widgets.button(label, "try_rival", rules.edit_after, self.form, switch_on, type="primary")


def open_policy(form: Form[PolicyView]) -> PolicyPage:
    """The title, a place for the answer, the question's own lever, and then the search on both sides."""
    after = state.scenario()
    inquiry, effort = form.value.inquiry(after), results.effort(after)
    st.title(inquiry.question.title, anchor=False)
    slot = st.container(key="verdict")
    asking.way_back(form)
    rules.question_lever(form, inquiry)
    rules.both_sides(form, inquiry)
    editor.draw(importer.POLICY_PAGE)
    now = scenes.Compared.of(inquiry, results.shared, effort)
    declare.follow_levers(partial(scenes.Dragged.of, inquiry, form.value))
    declare.captions(scenes.controls)
    policy = now.comparison.policy
    return PolicyPage(form, inquiry, Market(after, policy, policy.worst, results.shared, slot), now.comparison, effort)
