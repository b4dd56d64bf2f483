"""CPU time of each view of the incentives page: python -m benchmarks.incentives"""

from benchmarks.lab_views import report
from gtrank.labs.incentives.settings import IncentiveSettings as Settings

CASES = {
    "Getting stuck, 100 diners": Settings(diners=100),
    "Hiding the trials": Settings(view="hidden"),
    "Any algorithm, as it opens": Settings(view="reduction"),
    "Any algorithm, 5 options, 3 contexts": Settings(view="reduction", options=5, contexts=3, samples=20),
    "Any algorithm, race of 3": Settings(view="reduction", options=3, method="race"),
    "Crowding": Settings(view="joint"),
    "Paying, discount 98%": Settings(view="payments", patience_percent=98),
    "Being seen, 200 who see everyone": Settings(view="networks", network="everyone", crowd=200),
}

if __name__ == "__main__":
    for name, settings in CASES.items():
        report(name, "incentives", settings)
