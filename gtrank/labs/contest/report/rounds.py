"""A played game in words and marked-up texts. Until it is finished, they tell only what the player could see."""

import html

from gtrank.labs.contest.game import Game
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.words import changes
from gtrank.report.drawing.chart import GREEN, RED, colour, faint
from gtrank.report.drawing.words import amount, amount_difference, counted, level, listed, whole

_DECIMALS = 4  # the language model's scores lie near 0.05
_MARKUP = {
    "kept": "{}",
    "added": f'<ins style="background:{faint(GREEN, 0.25)}">{{}}</ins>',
    "removed": f'<del style="background:{faint(RED, 0.15)};opacity:0.75">{{}}</del>',
}


def ordinal(position: int) -> str:
    return ("first", "second", "third", "fourth", "fifth")[position - 1]


def about_game(game: Game) -> str:
    now = game.rounds[-1]
    place = f"{ordinal(now.positions[0])} of {len(game.authors)}"
    if not game.played:
        return f"Readers search for “{game.query}”, and your text is {place}. Edit it to win the next round."
    loss = (
        f"Readers have lost {whole(now.unique_lost)} of the unique information in the starting texts."
        if now.unique_lost
        else "All the unique information in the starting texts is still there."
    )
    if game.finished:
        return f"You won {game.wins[0]} of {counted(game.played, 'round')}, and were {place} in the last. {loss}"
    winner = f", and {game.authors[now.winner]} is first" if now.winner else ""
    passed = f": {listed(game.authors[seat] for seat in game.passers())} passed you" if game.passers() else winner
    return f"After round {game.played} you are {place}{passed}. {loss}"


def overtaking(game: Game) -> list[str]:
    """What the player and each rival who passed her changed in the last round. Empty when nobody did."""
    if not game.passers():
        return []
    before, now = game.rounds[-2:]
    is_edited = before.texts[0] != now.texts[0]
    first, last = ordinal(before.positions[0]), ordinal(now.positions[0])
    move = f"stayed {last}" if first == last else f"went from {first} to {last}"
    lines = [f"You {'edited' if is_edited else 'kept'} your text and {move}."]
    for seat in game.passers():
        new = [sentence for sentence in now.texts[seat] if sentence not in before.texts[seat]]
        gone = [sentence for sentence in before.texts[seat] if sentence not in now.texts[seat]]
        if new:
            source = f" from {game.authors[before.winner] if before.winner else 'you'}"
            edit = f"copied “{new[0]}”{source}" if new[0] in before.texts[before.winner] else f"added “{new[0]}”"
            lines.append(f"{game.authors[seat]} {edit} in place of “{' '.join(gone)}”")
        else:
            cause = "your edit" + " or luck" * bool(game.rules.randomness) if is_edited else "the luck of the draw"
            lines.append(f"{game.authors[seat]} changed nothing, so {cause} let it pass.")
    if game.rules.randomness:
        lines.append(f"With randomness at {level(game.rules.randomness)}, a better text can also lose by chance.")
    return lines


def reveal(game: Game, guess: str) -> str:
    """A guess is about the secret ranker, even once the same texts are replayed under another."""
    scorer, verdict = SCORERS[game.ranker], ""
    if guess in SCORERS:
        verdict = "You guessed right. " if guess == game.secret else f"Not what you guessed ({SCORERS[guess].label}). "
    if game.ranker == game.secret or not verdict:
        verdict += f"The ranker was “{scorer.label}”."
    else:
        verdict += f"The secret ranker was “{SCORERS[game.secret].label}”. This replay uses “{scorer.label}”."
    luck = f" Randomness of {level(game.rules.randomness)} then drew the order." if game.rules.randomness else ""
    return f"{verdict} It {scorer.rewards}.{luck}"


def ranking(game: Game, number: int) -> str:
    """HTML: a round's texts in ranked order, with the edits marked."""
    now = game.rounds[number]
    return "".join(
        _card(game, number, seat, f"{now.positions[seat]}. {game.authors[seat]}")
        for seat in sorted(range(len(game.authors)), key=now.positions.__getitem__)
    )


def own_moves(game: Game) -> str:
    """HTML, for a finished game: each of the player's texts, its score, and the best rival's."""
    cards = []
    for number, now in enumerate(game.rounds):
        gain = amount_difference(game.rounds[max(number - 1, 0)].scores[0], now.scores[0], _DECIMALS)
        notes = f" ({gain:+.{_DECIMALS}f})" * bool(gain) + f", best rival {amount(max(now.scores[1:]), _DECIMALS)}"
        title = f"{f'Round {number}' if number else 'Start'}: {ordinal(now.positions[0])}"
        cards.append(_card(game, number, 0, title, notes))
    return "".join(cards)


def _card(game: Game, number: int, seat: int, title: str, more: str = "") -> str:
    old, new = game.rounds[max(number - 1, 0)].texts[seat], game.rounds[number].texts[seat]
    notes = ["no change"] * (number > 0 and old == new)
    notes += [f"score {amount(game.rounds[number].scores[seat], _DECIMALS)}{more}"] * game.finished
    return (
        f'<div style="border-left:4px solid {colour(seat)};padding:0 0.7rem;margin-bottom:0.7rem;font-size:0.92rem;'
        f'overflow-wrap:anywhere"><b>{title}</b> <span style="opacity:0.7">{", ".join(notes)}</span><br>'
        f"{' '.join(_MARKUP[kind].format(html.escape(text)) for kind, text in changes(old, new))}</div>"
    )
