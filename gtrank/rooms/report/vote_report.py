"""A vote, told and drawn. Until the host shows them, neither gives away the tally or the answer."""

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.report.drawing.chart import Bar, BarRows, Chart, plain_bar
from gtrank.report.drawing.colours import BLUE, GREY
from gtrank.report.drawing.words import whole
from gtrank.rooms.records import VoteRound


def earlier(votes: tuple[VoteRound, ...], now: VoteRound) -> VoteRound | None:
    """The last time that the same question was asked."""
    asked = (now.setup.question, now.setup.options)
    same = (vote for vote in votes if vote.number < now.number and (vote.setup.question, vote.setup.options) == asked)
    return max(same, key=lambda vote: vote.number, default=None)


def _share(vote: VoteRound, option: int) -> float:
    return vote.result.counts[option] / max(sum(vote.result.counts), 1)


def _quoted(vote: VoteRound, option: int) -> str:
    return f"“{isolated(vote.setup.options[option])}”"


def summary(vote: VoteRound, before: VoteRound | None) -> str:
    if vote.found is None:
        return "The vote is open. Answer on your phone."
    counts = vote.result.counts
    if not sum(counts):
        return "Nobody voted."
    if not vote.display.shown:
        return f"The vote is closed, with {counted(sum(counts), 'answer')}. The tally is hidden."
    if vote.display.answered and (right := vote.setup.answer) is not None:
        leaders, opening = [right], f"The answer is {_quoted(vote, right)}, chosen by"
    else:
        leaders = [option for option, count in enumerate(counts) if count == max(counts)]
        names = listed((_quoted(vote, option) for option in leaders), 3)
        opening = f"{names} tie, each with" if leaders[1:] else f"{names} leads, with"
    then = f", against {whole(_share(before, leaders[0]))} the time before" if before and not leaders[1:] else ""
    voters, share = counted(sum(counts), "voter"), whole(_share(vote, leaders[0]))
    return f"{opening} {counts[leaders[0]]} of {voters} ({share}){then}."


def tally(vote: VoteRound, before: VoteRound | None) -> Chart:
    def bar(poll: VoteRound, option: int) -> Bar:
        share, is_earlier = _share(poll, option), poll is before
        text = f"{poll.result.counts[option]} ({whole(share)})" + (" before" if is_earlier else "")
        return plain_bar(0, share, GREY if is_earlier else BLUE, text, hollow=is_earlier)

    votes = {"Votes before": before, "Votes": vote} if before else {"Votes": vote}
    rows = []
    for option, name in enumerate(vote.setup.options):
        tick = " ✓" if vote.display.answered and option == vote.setup.answer else ""
        rows.append((isolated(name) + tick, [bar(poll, option) for poll in votes.values()]))
    columns = {"Option": vote.setup.options} | {name: poll.result.counts for name, poll in votes.items()}
    return Chart("How the class voted", BarRows(rows, 0, 1, "Share of the votes, from 0 to 100%."), columns)
