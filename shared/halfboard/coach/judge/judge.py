"""Following one player through a game, and giving a verdict at the end of each of their turns."""

from collections.abc import Iterable, Iterator

import numpy as np

from halfboard.bots.thinker import possible_tries
from halfboard.coach.experience import Event
from halfboard.coach.judge import against_pieces
from halfboard.coach.judge.against_lone_king import LoneKingScales
from halfboard.coach.judge.chance import whites_chance
from halfboard.coach.judge.knowledge import Knowledge
from halfboard.coach.judge.ruled_out import ruled_out
from halfboard.coach.judge.step import Finding, Step
from halfboard.game.commands import Act, Commit
from halfboard.protocol.fair_review import ANY, FairPly, FairVerdict, JudgedTry
from halfboard.protocol.frames import Frame

MOST_STEPS = 30
"""Of one turn. Any further refused try is checked only against the calls."""
_VERDICTS: tuple[FairVerdict, ...] = "sound", "unsure", "bad"


class Judge:
    """It can be pickled between turns. Turns before `first_ply` are followed, but not judged."""

    def __init__(self, first_ply: int = 1) -> None:
        self.known = Knowledge()
        self._first_ply = first_ply
        self._lone_king = LoneKingScales(is_lenient=first_ply == 1)
        self._command: Commit | Act | None = None
        self._turn: list[tuple[Step, Finding]] = []
        self._heat: tuple[int, ...] = ()

    def verdicts(self, events: Iterable[Event]) -> Iterator[FairPly]:
        for event in events:
            if not isinstance(event, Frame):
                self._command = event
                continue
            command, self._command = self._command, None
            judged = self._answered(command, event) if command else None
            self.known.observe(event)
            if judged:
                yield judged

    def _answered(self, command: Commit | Act, answer: Frame) -> FairPly | None:
        known = self.known
        step, is_made = Step.of(command, known.frame), answer.view.ply > known.frame.view.ply
        if isinstance(command, Commit):
            known.note_try(command.source)
        if known.frame.view.ply + 1 < self._first_ply:
            return None
        if not self._turn:
            self._heat = known.heat_map()
        self._turn.append((step, self._weigh(command, step, is_made=is_made)))
        if not is_made:
            return None
        turn, self._turn = self._turn, []
        return self._verdict(turn, answer)

    def _weigh(self, command: Commit | Act, step: Step, *, is_made: bool) -> Finding:
        known, proof = self.known, None
        if isinstance(command, Commit) and command.target and not is_made:
            proof = ruled_out(known, command.source, command.target)
        if not (is_made or (len(self._turn) < MOST_STEPS and (step.binds or not proof))):
            finding = Finding("sound", 0.0, 0.0, 0, ())
        elif known.mind.hunts:
            finding = self._lone_king.weigh(known, step, is_made=is_made)
        else:
            moves = np.array(possible_tries(known.frame, known.evidence))
            finding = against_pieces.weigh(known, step, moves, is_made=is_made)
        return finding._replace(reasons=(proof, *finding.reasons)) if proof else finding

    def _verdict(self, turn: list[tuple[Step, Finding]], answer: Frame) -> FairPly:
        """A free try that was refused has its own verdict, and costs the turn nothing."""
        (made, last), frame = turn[-1], self.known.frame
        counted = [*(finding for step, finding in turn[:-1] if step.binds), last]
        worst = max(counted, key=lambda each: (_VERDICTS.index(each.verdict), each.loss))
        loss = min(1.0, sum(each.loss for each in counted))
        margin = float(np.linalg.norm([each.margin for each in counted]))
        if (verdict := worst.verdict) == "sound":
            worst = next(finding for _, finding in turn if finding.plan)
        refused = [(step, it) for step, it in turn[:-1] if step.text != ANY]
        reasons = [*worst.reasons] if verdict != "sound" else []
        reasons += [it.reasons[0] for _, it in refused if _verdict_on_try(it) == "bad"]
        return FairPly(
            ply=frame.view.ply + 1,
            by=frame.view.to_move,
            move=answer.view.last_move or made.text,
            verdict=verdict,
            loss=round(loss, 3),
            margin=round(margin, 3),
            best=next((each for each in worst.plan if each != ANY), None),
            samples=worst.samples,
            heat=self._heat,
            chance=round(whites_chance(self.known, answer), 3),
            plan=worst.plan,
            tries=tuple(JudgedTry(step.text, _verdict_on_try(it)) for step, it in refused),
            reasons=tuple(dict.fromkeys(reasons)),
        )


def _verdict_on_try(finding: Finding) -> FairVerdict:
    is_ruled_out = any(reason.kind == "ruled_out" for reason in finding.reasons)
    return "bad" if is_ruled_out else finding.verdict
