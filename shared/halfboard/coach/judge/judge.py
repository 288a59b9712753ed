"""Following one player through a game, and giving a verdict at the end of each of their turns."""

from collections.abc import Iterable, Iterator

import numpy as np

from halfboard.belief.calls import own_move
from halfboard.belief.evidence import allowing
from halfboard.belief.population import Population, thinned
from halfboard.bots.mind.search.stakes import chance_of_tries
from halfboard.bots.mind.values.calibration import calibrated
from halfboard.bots.thinker import possible_tries
from halfboard.coach.experience import Event
from halfboard.coach.judge import against_pieces
from halfboard.coach.judge.against_lone_king import LoneKingScales
from halfboard.coach.judge.knowledge import Knowledge
from halfboard.coach.judge.ruled_out import ruled_out
from halfboard.coach.judge.step import Finding, Step
from halfboard.compiled.bitboards import KINDS
from halfboard.game.commands import Act, Commit
from halfboard.protocol.fair_review import ANY, FairPly, FairVerdict, FaultReason, JudgedTry
from halfboard.protocol.frames import Frame
from halfboard.rules.types import DRAW, win_for

MOST_STEPS = 30
"""Of one turn. Any further refused try is checked only against the calls."""
POSITIONS_FOR_CHANCE = 400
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
            chance=round(self._whites_chance(made, answer), 3),
            plan=worst.plan,
            tries=tuple(JudgedTry(step.text, _verdict_on_try(it)) for step, it in refused),
            reasons=tuple(dict.fromkeys(reasons)),
        )

    def _whites_chance(self, made: Step, answer: Frame) -> float:
        if answer.result:
            return 0.5 if answer.result == DRAW else float(answer.result == win_for("w"))
        assert made.move is not None
        known, only = self.known, np.zeros(1, np.int64)
        known.mind.look(POSITIONS_FOR_CHANCE)
        sample = thinned(self._as_called(made.move, answer), POSITIONS_FOR_CHANCE, known.luck())
        odds = known.mind.situation(sample, np.array([made.move])).odds
        chance = calibrated(chance_of_tries(odds, sample.weights, only))
        return chance if answer.you == "w" else 1 - chance

    def _as_called(self, move: int, answer: Frame) -> Population:
        """Return the positions in which the move is legal, and takes what it was said to."""
        everything = self.known.mind.belief.population
        rows, weights = allowing(everything, self.known.evidence.viewer, move)
        victims = own_move(self.known.frame, answer, answer.announcements).victims
        there = (rows[:, :KINDS] >> (move & 63) & 1) @ (1 << np.arange(KINDS))
        fits = there & victims != 0 if victims else there == 0
        if fits.any():
            return Population(rows[fits], weights[fits])
        return Population(rows, weights) if len(rows) else everything


def _is_ruled_out(reasons: tuple[FaultReason, ...]) -> bool:
    return any(reason.kind == "ruled_out" for reason in reasons)


def _verdict_on_try(finding: Finding) -> FairVerdict:
    return "bad" if _is_ruled_out(finding.reasons) else finding.verdict
