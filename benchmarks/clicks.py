"""Learning from clicks: the CPU time of each view, and the wait for Safeguards. python -m benchmarks.clicks"""

import asyncio
from subprocess import DEVNULL

from benchmarks.lab_views import report
from benchmarks.market import summary
from benchmarks.visitor import arriving
from gtrank.files.settings import to_token
from gtrank.labs.clicks.settings import ClickSettings as Settings
from tests.browser.driver import running_server

CASES = {
    "One comparison": Settings(view="comparison", step=5),
    "Learning, as it opens": Settings(),
    "Safeguards, as it opens": Settings(view="safeguards"),
    "Fresh documents, as it opens": Settings(view="fresh"),
    "Fresh documents, 5,000 queries": Settings(view="fresh", queries=5000),
}


def letor(documents: int, features: int) -> tuple[str, bytes]:
    rows = (" ".join(f"{k}:0.{n * k % 997:03}" for k in range(1, features + 1)) for n in range(documents))
    return "large.txt", "".join(f"{n % 3} qid:{n // 20} {row}\n" for n, row in enumerate(rows)).encode()


async def opening(address: str, settings: Settings) -> float:
    """Milliseconds from the request to the end of the page's run."""
    async with arriving(address, f"v={to_token(settings)}", "clicks") as visitor:
        return 1000 * await visitor.move()


def safeguards_at_the_server() -> None:
    """Each seed is simulated afresh. The first, which also loads the lab, is left out."""
    with running_server(stdout=DEVNULL) as server:
        times = [asyncio.run(opening(server, Settings(view="safeguards", seed=seed))) for seed in range(8)]
    print(f"Safeguards at the server: {summary(times[1:])}")


if __name__ == "__main__":
    for name, settings in CASES.items():
        report(name, "clicks", settings)
    report("One comparison, a file of 19 MB", "clicks", CASES["One comparison"], letor(45_000, 46))
    safeguards_at_the_server()
