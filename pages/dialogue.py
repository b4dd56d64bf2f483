from gtrank.labs.dialogue.settings import DialogueSettings
from gtrank.ui import lab
from gtrank.ui.labs import dialogue

VIEWS = {
    "play": ("Play the user", "When should a search engine ask instead of answer?", dialogue.play),
    "tree": ("The best policy", "What should the engine do at each move?", dialogue.tree),
    "map": ("Where asking pays", "When is a question worth its cost?", dialogue.policy_map),
    "compare": ("Three engines", "What do simpler engines lose by never asking?", dialogue.compare),
    "reading": ("Reading order", "Should the likeliest result always come first?", dialogue.reading),
}
METHOD = r"""
**The search.** “Jaguar” has two to four senses: the car, the animal, the guitar and the games console. The car has
its share of the searchers, and the others split the rest evenly. A searcher wants exactly one of her sense's four
documents, with chances 40%, 30%, 20% and 10%. She opens it as soon as she sees it, and skips all others.

**The cards.** A screen of results costs 1, however many it holds. A question has its own cost. Its answer is right
with the chosen accuracy, and otherwise names any other sense, evenly. Slips are independent, and the engine asks at
most four times. After every skip and answer it updates its belief by Bayes' rule.

**The best policy** has the least expected cost over the whole search. It is found exactly, by working back from the
end over every state $x$ (the results skipped and the answers given):

$$V(x) = \min(\text{show}, \text{ask})$$

$$\text{show} = 1 + \min_{\text{screen}} P(\text{skip}) \, V(x, \text{skip})$$

$$\text{ask} = \text{cost} + \sum_a P(a) \, V(x, a)$$

Here $a$ is an answer. On a tie the engine shows results.

**The simpler engines** never ask. Best result first (PRP) shows the likeliest documents left. Likeliest sense picks
the likeliest sense afresh at each move, and shows its documents as if it were certain.

**Reading order.** The reader takes one item at a time, pays its reading cost $s$, and stops with reward $r$ if it
satisfies her, which has chance $p$. Falling order of $r - s / p$ leaves her the largest expected surplus.

**Source.** Search as a cooperative game, interface cards and the likeliest-model shortcut are from ChengXiang Zhai,
*Towards a Game-Theoretic Framework for Text Data Retrieval* (2016). The ranking index goes back to Norbert Fuhr's
probability ranking principle for interactive retrieval (2008). The instances are ours, and the result titles are
model-written.
"""

lab.run("dialogue", DialogueSettings, {key: lab.View(*row, METHOD) for key, row in VIEWS.items()})
