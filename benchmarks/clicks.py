"""CPU time of each view of the page on learning from clicks: python -m benchmarks.clicks"""

from benchmarks.lab_views import report
from gtrank.labs.clicks.settings import ClickSettings as Settings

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


if __name__ == "__main__":
    for name, settings in CASES.items():
        report(name, "clicks", settings)
    report("One comparison, a file of 19 MB", "clicks", CASES["One comparison"], letor(45_000, 46))
