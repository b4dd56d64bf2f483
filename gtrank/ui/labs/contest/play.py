"""Edit a text, round after round, against rivals and a hidden ranker."""

import streamlit as st

from gtrank.basics.wording import counted
from gtrank.labs.contest import play
from gtrank.labs.contest.game import Game
from gtrank.labs.contest.report import charts, rounds
from gtrank.labs.contest.settings import LONGEST_DRAFT, MOST_SEED
from gtrank.labs.contest.texts import MOST_CHARACTERS, MOST_WORDS, TEXT_SETS, text_fault
from gtrank.report.drawing.words import level, whole
from gtrank.ui import show, widgets
from gtrank.ui.labs.contest.controls import RANDOM_RULE_NAMES, RANKER_NAMES, Page, seats

_NEW_GAME = {"play.moves": (), "guess": "none", "draft": None}
_RANKERS = {"secret": "A secret until the end"} | RANKER_NAMES


def view(page: Page) -> None:
    page.form.include("your game", *_NEW_GAME)
    game = play(**page.settings.play.model_dump())
    with page.controls.container():
        if game.finished:
            st.container(key="reveal").info(show.escape(rounds.reveal(game, page.settings.guess)))
        else:
            _editor(page, game)
        if game.played:
            _buttons(page, game)
    with page.controls, show.extras("Change the game", "rules"):
        _rules(page)
    with page.results:
        _results(page, game)


def _editor(page: Page, game: Game) -> None:
    form, played = page.form, game.rules.moves[: game.played]
    latest = played[-1] if played else " ".join(game.rounds[0].texts[0])
    draft = latest if page.settings.draft is None else page.settings.draft

    def keep(text: str) -> None:
        form.update(draft=text[:LONGEST_DRAFT])
        if len(text) > LONGEST_DRAFT:
            show.complain(f"{text_fault(text)} The box keeps the first {LONGEST_DRAFT:,} for you to cut down.")

    def submit() -> None:
        if page.settings.play == game.rules and not text_fault(text := st.session_state["draft"]):
            form.update({"play.moves": (*played, text), "draft": None})

    # Not in an st.form, which would lose the draft on a change of view. No max_chars, which drops a paste in silence.
    st.text_area(f"Your text for “{game.query}”", draft, height=200, **widgets.bound("draft", draft, keep))
    show.caption(f"Up to {MOST_WORDS} words and {MOST_CHARACTERS} characters.")
    # Each round's button has a key of its own, so that a late click cannot play the next.
    widgets.once(f"Play round {game.played + 1} of {game.rules.rounds}", f"play_{game.played}", submit, type="primary")
    # Below the button, which must not move in mid-click.
    if fault := text_fault(draft):
        show.problem(fault)
    if game.played and game.rules.ranker == "secret":
        names = {"none": "No guess yet"} | RANKER_NAMES
        form.choice("guess", "Your guess at the ranker", names, term="hidden_ranker")


def _buttons(page: Page, game: Game) -> None:
    *earlier, last = game.rules.moves[: game.played]
    new_game = _NEW_GAME | {"play.seed": (game.rules.seed + 1) % (MOST_SEED + 1)}
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.once("New game", "again", page.form.update, new_game, type="primary" if game.finished else "secondary")
        widgets.once("Undo", f"take_back_{game.played}", page.form.update, {"play.moves": earlier, "draft": last})
        show.download("This game as CSV", lambda: game.competition().to_csv(), "contest.csv", "game_csv")


def _rules(page: Page) -> None:
    form, queries = page.form, {name: texts.query for name, texts in TEXT_SETS.items()}
    form.choice("play.texts", "Query", queries, also=_NEW_GAME)
    show.caption("Another query starts a new game. The other changes replay your texts under the new rules.")
    form.choice("play.ranker", "Ranker", _RANKERS, term="hidden_ranker")
    form.slider("play.randomness", "Randomness", 0.05, format="%.2f", term="randomness")
    form.choice("play.dial", "Kind of randomness", RANDOM_RULE_NAMES, term="randomness")
    form.slider("play.rounds", "Rounds", 1)
    form.seed("play.seed", also={"guess": "none"})
    show.caption("The seed also draws the secret ranker, so a class can play one game.")
    seats(page, "play.rivals", "Rival", 1, 4)


def _results(page: Page, game: Game) -> None:
    now, rules = game.rounds[-1], game.rules
    with st.container(key="explanation"):
        if lines := rounds.explanation(game):
            items = "".join(f"\n- {show.escape(line)}" for line in lines[1:])
            st.info(f"**What decided your place in round {game.played}.** {show.escape(lines[0])}{items}")
    won = page.figure("Rounds you won", f"{game.wins[0]} of {game.played}", "contest")
    alike = page.figure("Words in common", whole(now.likeness), "likeness")
    figures = [won, alike, page.figure("Unique information lost", whole(now.unique_lost), "unique_lost")]
    ranker = "a secret ranker" if rules.ranker == "secret" else f"the ranker “{_RANKERS[rules.ranker]}”"
    setting = f"{ranker}, randomness {level(rules.randomness)} and seed {rules.seed}"
    basis = f"One game with {setting}. The starting texts are model-written."
    page.present(rounds.about_game(game), figures, {"simulated": basis})
    texts, pictures = st.columns(2, gap="medium")
    with texts:
        _texts(game)
    with pictures:
        show.chart(charts.ranks(game), "ranks")
        show.chart(charts.variety(game), "variety")


def _texts(game: Game) -> None:
    with st.container(key="player_moves"):
        if game.finished:
            st.markdown("**What each of your moves scored**")
            st.html(rounds.player_moves(game))
    _ranking(game, game.played)
    if game.played:
        show.caption("Underlined words are new. Struck-out words were dropped.")
        with st.expander("Earlier rounds"):
            for number in reversed(range(game.played)):
                _ranking(game, number)
    if lost := game.lost_sentences():
        with st.expander(f"What readers can no longer find ({counted(len(lost), 'sentence')})"):
            st.text("\n".join(f"{author}: {sentence}" for author, sentence in lost))


def _ranking(game: Game, number: int) -> None:
    title = f"Round {number}: the ranking, and what each author changed" if number else "The starting ranking"
    st.markdown(f"**{title}**")
    st.container(key="ranking" if number == game.played else None).html(rounds.ranking(game, number))
