"""The functions that run inside the coach's processes, which alone import the compiled code."""

import pickle

from halfboard.coach.experience import Event
from halfboard.protocol.drills import MatingAdvice, MatingDrill
from halfboard.protocol.fair_review import FairPly


def judge(
    pickled: bytes | None, events: list[Event], first_ply: int = 1
) -> tuple[list[FairPly], bytes]:
    """Return the verdicts, and the judge's pickled state for the next events."""
    from halfboard.coach.judge.judge import Judge

    judge: Judge = pickle.loads(pickled) if pickled else Judge(first_ply)
    return list(judge.verdicts(events)), pickle.dumps(judge)


def advise(drill: MatingDrill) -> MatingAdvice:
    from halfboard.coach.judge.demonstration import advice_for

    return advice_for(drill)
