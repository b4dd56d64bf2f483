"""CPU time of each view of the page on strategic users: python -m benchmarks.strategic_users"""

from typing import get_args

from benchmarks.lab_views import report
from gtrank.labs.strategic_users.settings import StrategicUsersSettings as Settings

if __name__ == "__main__":
    for view in get_args(Settings.model_fields["view"].annotation):
        report(f"{view}, as it opens", "strategic_users", Settings(view=view))
        report(
            f"{view}, largest", "strategic_users", Settings(view=view, mixed_model=True, true_model=True, rounds=1000)
        )
