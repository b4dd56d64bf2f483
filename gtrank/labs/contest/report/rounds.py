"""A played game in words and marked-up texts. Until it is finished, they give neither the ranker nor a score."""

import html

from gtrank.basics.wording import counted, listed
from gtrank.labs.contest import causes
from gtrank.labs.contest.game import Game
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.words import changes
from gtrank.report.drawing.colours import GREEN, RED, colour, faint
from gtrank.report.drawing.words import amount, amount_difference, level, whole

_DECIMALS = 4  # the language model's scores lie near 0.05
_MARKUP = {
    "kept": "{}",
    "added": f'<ins style="background:{faint(GREEN, 0.25)}">{{}}</ins>',
    "removed": f'<del style="background:{faint(RED, 0.15)};opacity:0.75">{{}}</del>',
}
_CAUSES = {"player": "your edit", "rivals": "rivals' edits", "luck": "the luck of the draw"}
_SWAP_CAUSES = {
    "player": "because of your edit",
    "rival": "because of its edit",
    "both": "which took both your edit and its edit",
    "either": "for which either your edit or its edit was enough",
    "luck": "by the luck of the draw",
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
    winner = f"{game.authors[now.winner]} is first. " if now.winner else ""
    return f"After round {game.played} you are {place}{_move(game)}. {winner}{loss}"


def _move(game: Game) -> str:
    """Where the player came from and why, as a clause. Empty when her place is the same."""
    before, now = (played.positions[0] for played in game.rounds[-2:])
    if before == now:
        return ""
    reasons = listed(_CAUSES[cause] for cause in causes.of_move(game))
    return f", {'up' if now < before else 'down'} from {ordinal(before)} because of {reasons}"


def explanation(game: Game) -> list[str]:
    """What the player's last edit did, then why each rival changed places with her. Empty when nothing happened."""
    if not game.played:
        return []
    before, now = game.rounds[-2:]
    place, kept, rivals = now.positions[0], causes.positions_without(game, {0})[0], causes.swapped(game)
    if not rivals and kept == place:
        return []
    is_edited = before.texts[0] != now.texts[0]
    first, last = ordinal(before.positions[0]), ordinal(place)
    move = f"stayed {last}" if first == last else f"went from {first} to {last}"
    opening = f"You {'edited' if is_edited else 'kept'} your text and {move}."
    if is_edited:
        opening += f" Had you kept it, you would be {ordinal(kept)}{' all the same' if kept == place else ''}."
    if game.rules.randomness:
        opening += f" With randomness at {level(game.rules.randomness)}, these reasons hold for this round's draw."
    return [opening, *(_swap(game, rival) for rival in rivals)]


def _swap(game: Game, rival: int) -> str:
    before, now = game.rounds[-2:]
    name = game.authors[rival]
    event = f"{name} passed you" if now.positions[rival] < now.positions[0] else f"You passed {name}"
    new = [sentence for sentence in now.texts[rival] if sentence not in before.texts[rival]]
    gone = [sentence for sentence in before.texts[rival] if sentence not in now.texts[rival]]
    edit = "changed nothing."
    if new:
        source = f" from {game.authors[before.winner] if before.winner else 'you'}"
        edit = f"copied “{new[0]}”{source}" if new[0] in before.texts[before.winner] else f"added “{new[0]}”"
        edit += f" in place of “{' '.join(gone)}”"
    return f"{event}, {_SWAP_CAUSES[causes.of_swap(game, rival)]}. It {edit}"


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


def player_moves(game: Game) -> str:
    """HTML, for a finished game: each of the player's texts, its score, and the best rival's."""
    cards = []
    for number, now in enumerate(game.rounds):
        gain = amount_difference(game.rounds[max(number - 1, 0)].scores[0], now.scores[0], _DECIMALS)
        notes = (f" ({gain:+.{_DECIMALS}f})" if gain else "") + f", best rival {amount(max(now.scores[1:]), _DECIMALS)}"
        title = f"{f'Round {number}' if number else 'Start'}: {ordinal(now.positions[0])}"
        cards.append(_card(game, number, 0, title, notes))
    return "".join(cards)


def _card(game: Game, number: int, seat: int, title: str, more: str = "") -> str:
    old, new = game.rounds[max(number - 1, 0)].texts[seat], game.rounds[number].texts[seat]
    notes = ["no change"] if number > 0 and old == new else []
    notes += [f"score {amount(game.rounds[number].scores[seat], _DECIMALS)}{more}"] if game.finished else []
    return (
        f'<div style="border-left:4px solid {colour(seat)};padding:0 0.7rem;margin-bottom:0.7rem;font-size:0.92rem;'
        f'overflow-wrap:anywhere"><b>{title}</b> <span style="opacity:0.7">{", ".join(notes)}</span><br>'
        f"{' '.join(_MARKUP[kind].format(html.escape(text)) for kind, text in changes(old, new))}</div>"
    )
