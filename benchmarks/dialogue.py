"""CPU time of each view of the dialogue page: python -m benchmarks.dialogue"""

import time
from typing import get_args

from benchmarks.lab_views import report
from gtrank.labs.dialogue import plan
from gtrank.labs.dialogue.settings import DialogueSettings

if __name__ == "__main__":
    for view in get_args(DialogueSettings.model_fields["view"].annotation):
        report(f"{view}, as it opens", "dialogue", DialogueSettings(view=view))
        report(f"{view}, largest", "dialogue", DialogueSettings(view=view, senses=4, accuracy=0.7, question_cost=0.1))
    began = time.process_time()
    plan([[1 / 80] * 20] * 4, accuracy=0.9)
    print(f"plan, 4 senses of 20 documents {1000 * (time.process_time() - began):5.0f} ms")
