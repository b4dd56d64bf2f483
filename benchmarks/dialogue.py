"""CPU time of each view of the dialogue page: python -m benchmarks.dialogue"""

from typing import get_args

from benchmarks.lab_views import report, report_call
from gtrank.labs.dialogue import plan
from gtrank.labs.dialogue.settings import DialogueSettings

if __name__ == "__main__":
    for view in get_args(DialogueSettings.model_fields["view"].annotation):
        report(f"{view}, as it opens", "dialogue", DialogueSettings(view=view))
        report(f"{view}, largest", "dialogue", DialogueSettings(view=view, senses=4, accuracy=0.7, question_cost=0.1))
    report_call("plan, 4 senses of 20 documents", lambda: plan([[1 / 80] * 20] * 4, accuracy=0.9))
