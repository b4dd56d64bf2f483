from gtrank.labs.contest.settings import ContestSettings
from gtrank.ui import lab
from gtrank.ui.labs.contest import analyse, play, regularization, simulate

CONTEST = r"""
**The contest.** Authors rewrite short texts, all at once, to rank first for a query. They see the last ranking and
its texts, never the ranker. A rival who is first keeps its text. Otherwise an *imitator* copies the winner's sentence
with the most query words, a *stuffer* adds a slogan that has the query twice, and a *stayer* does nothing. Each new
sentence takes the place of the one with the fewest query words.

**The three rankers.** *BM25* ($k_1 = 1.2$, $b = 0.75$) rewards each repeat of a query word a little less than the last.
The *language model* scores the likelihood of the query, with Dirichlet smoothing ($\mu = 50$). The *stuffing penalty*
multiplies BM25 by $e^{-\max(0,\, s - 0.2) / 0.1}$, where $s$ is the share of the text that is query words. Words must
match exactly. Ties are drawn by lot.

**Randomness.** Each score is divided by the best, and the market's rule picks first place from those. The other places
are drawn in the same way from the texts that remain. A text that scores 0 comes last.

**Variety.** *Words in common* is the number of distinct words that two texts share, over the number that either has
(Jaccard), averaged over all pairs. *Unique information lost* is the share of the words that only one starting text had,
and that no text has now. It counts words, not meaning.

**Source.** The contest, and the finding that losers imitate winners, are from Raifer, Raiber, Tennenholtz and Kurland
(SIGIR 2017). The rivals, the stuffing penalty and the measure of unique information are ours.
"""
CAUSES = """
**Why your place changed.** The round is ranked again under the same draw: without your edit, without your rivals', and
without either. An edit counts as a reason only if the order would differ without it.
"""
SIMULATION = """
**The simulation.** Each contest draws one of three sets of texts and deals them to the authors at random. The same
contests run at every level of randomness, and a difference is called clear when its 95% interval leaves out zero.
Authors follow fixed habits: these are not equilibria, and real authors may do otherwise. What randomness does to
variety depends on the ranker, and on whether authors give up after an edit that fails to move them up.
"""
MOVEMENT = """
**How rankings move.** Each ranking is compared with the one before. *Kendall distance* is the share of pairs that swap,
among the authors in both. *Top change* is 1 when the winner changes. *RBO* is extrapolated rank-biased overlap with
$p = 0.7$ (Webber, Moffat and Zobel, 2010). These measures of robustness are from Goren, Kurland, Tennenholtz and Raiber
(SIGIR 2018).

**Intervals.** Rounds of one query are not independent, so each 95% interval comes from the differences between queries
(a cluster-robust $t$ interval; Wilson's for yes-or-no measures). With few queries they are rough.
"""
ANALYSIS = r"""
**Gain toward the winner.** For each loser of the round before: the cosine between its new text and the winner's old
text, less the cosine between its old text and the winner's old text. A word's weight is its count times
$\ln\frac{1 + N}{1 + df} + 1$, over all $N$ texts of the competition. An unchanged text counts as 0. The *control* is
the same gain toward the other losers. That losers imitate winners was found by Raifer, Raiber, Tennenholtz and Kurland
(SIGIR 2017).

**Variety.** *Words in common* is the Jaccard similarity of two rivals' words. *Unique information lost* is the share of
the words that only one text had in a game's first round, and that no text has now.
"""
FIT = r"""
**The ranker.** A document's score is $w \cdot x$, with each feature of $x$ scaled to run from 0 to 1. For each penalty
$\lambda$ (that is $1 / C$), a pairwise linear SVM minimises

$$\frac{\lambda}{2} |w|^2 + \sum \max(0,\ 1 - w \cdot (x_{better} - x_{worse}))^2$$

over the pairs of one query and round that have different grades. Merely shrinking $w$ would change no ranking, so it is
fitted again for each penalty. Every query is ranked by a ranker trained on other queries (five folds).
*Ranking quality* is nDCG over the whole list, with the grade as the gain.

**Change-normalised forms.** A swap counts $1 / (1 + \delta)$. For the two documents' feature changes $v_1$ and $v_2$,
$\delta$ is $|v_1| + |v_2|$ (sum), $\big||v_1| - |v_2|\big|$ (difference) or $|v_1 - v_2|$ (relative).

**Smallest edit.** A change $v$ moves a score by at most $|w|\,|v|$. So a pair with score gap $g$ cannot swap unless
$|v_1 - v_2| \ge g / |w|$. Real text may need a larger edit, since its features cannot move freely.
"""
VIEWS = {
    "play": lab.View("Play", "Can you write your way to first place?", play.view, CAUSES + CONTEST),
    "simulate": lab.View(
        "Simulate", "Which way of writing pays, and what do readers lose?", simulate.view, SIMULATION + CONTEST
    ),
    "analyse": lab.View("Analyse a competition", "Do losers imitate the winner?", analyse.view, ANALYSIS + MOVEMENT),
    "regularization": lab.View(
        "Regularization", "Does a more cautious ranker hold steadier under edits?", regularization.view, FIT + MOVEMENT
    ),
}

lab.run("contest", ContestSettings, VIEWS)
