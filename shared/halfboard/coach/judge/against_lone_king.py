"""Weighing a step against a lone king, in moves to mate and in the squares that it has left."""

from typing import NamedTuple

from halfboard.bots.levels import Coach
from halfboard.bots.mind.lone_king.answers import blocking, moved, unattacked
from halfboard.coach.judge.knowledge import Knowledge
from halfboard.coach.judge.reasons import PIECES
from halfboard.coach.judge.step import Finding, Step
from halfboard.compiled.army import Army, kind_at, squares_of
from halfboard.compiled.bitboards import KING_ATTACKS, around, count, first, flooded, has
from halfboard.protocol.fair_review import FairVerdict, FaultReason

IDLE_FROM = 0.5
"""The moves to mate by which a move must fall short of the best to count as wasted."""
BAD_WASTE = 2.0
"""In one move, or in a run of wasted ones. A single slow move is not worth a word."""
LOSS_FOR_A_MOVE = 0.01
"""It is half a point over the fifty moves that the rules may allow."""
LONGEST_MATE = 60
LONGEST_PLAN = 4


class _Peril(NamedTuple):
    share: float
    """Of the king's squares, those from which it would get a draw."""
    hanging: int
    """The piece that it could take, or -1 for a stalemate."""


class LoneKingScales:
    def __init__(self, *, is_lenient: bool) -> None:
        """A turn that is judged alone is part of no run, so any waste in it must count."""
        self._wasted = 0.0 if is_lenient else BAD_WASTE

    def weigh(self, known: Knowledge, step: Step, *, is_made: bool) -> Finding:
        hunter = known.mind.hunter
        costs = hunter.costs(Coach.effort.widths, also=step.move)
        best = min(costs, key=costs.__getitem__)
        kings, plan = hunter.kings, hunter.plan(Coach.effort.widths, LONGEST_PLAN)
        found = Finding("sound", 0.0, LOSS_FOR_A_MOVE, count(kings), (*map(known.uci_of, plan),))
        if step.move is None or step.move not in costs:
            return found
        peril, unavoidable = (_peril(known, move) for move in (step.move, best))
        if peril.share > unavoidable.share and costs[step.move] > costs[best] + LONGEST_MATE:
            loss = (peril.share - unavoidable.share) / 2
            return found._replace(verdict="bad", loss=loss, reasons=(_told(known, step, peril),))
        waste = min(costs[step.move], LONGEST_MATE) - costs[best]
        if not is_made:
            return found
        army = known.evidence.viewer.army
        room, best_room = (_room(army, kings, move) for move in (step.move, best))
        if waste < IDLE_FROM or _is_beyond_the_count(army, step.move, room < _room(army, kings)):
            self._wasted = 0.0
            return found
        self._wasted += waste
        verdict: FairVerdict = "bad" if self._wasted >= BAD_WASTE else "sound"
        shortest = round(costs[best])
        reason = FaultReason(
            kind="slow_mate",
            move=step.text,
            better=known.uci_of(best),
            moves_to_mate=(shortest + max(1, round(waste)), shortest),
            king_squares=(room, best_room),
        )
        reasons = (reason,) if verdict == "bad" else ()
        return found._replace(verdict=verdict, loss=LOSS_FOR_A_MOVE * waste, reasons=reasons)


def _is_beyond_the_count(army: Army, move: int, closes_in: bool) -> bool:
    """Moves to mate are known for one major piece or two bishops, and miss what others can add."""
    others = count(squares_of(army)) - 1
    is_counted = army.queens | army.rooks or (count(army.bishops) > 1 and not army.pawns)
    has_more = others > (1 if army.queens | army.rooks else 2)
    return not is_counted or has(army.pawns, move >> 6) or (has_more and closes_in)


def _room(army: Army, kings: int, move: int | None = None) -> int:
    """Count the squares that the king could reach, if nothing else moved after this."""
    if move is not None:
        kings &= ~blocking(army, move >> 6, move & 63)
        army = moved(army, move >> 6, move & 63)
    free = unattacked(army) & ~squares_of(army)
    return count(flooded(around(kings) & free, free))


def _peril(known: Knowledge, move: int) -> _Peril:
    before, rules = known.evidence.viewer.army, known.evidence.viewer.rules
    kings = known.mind.hunter.kings & ~blocking(before, move >> 6, move & 63)
    army = moved(before, move >> 6, move & 63)
    allowed = unattacked(army)
    stalemated = 0 if rules.stalemate_wins else kings & allowed & ~around(allowed)
    perils = [_Peril(count(stalemated) / count(kings), -1)]
    if hanging := squares_of(army) & ~army.king & allowed & around(kings):
        square = first(hanging)
        perils.append(_Peril(count(kings & int(KING_ATTACKS[square])) / count(kings), square))
    return max(perils)


def _told(known: Knowledge, step: Step, peril: _Peril) -> FaultReason:
    chance = max(0.01, round(peril.share, 2))
    if peril.hanging < 0:
        return FaultReason(kind="stalemate_risk", move=step.text, chance=chance)
    assert step.move is not None
    is_moved = peril.hanging == step.move & 63
    kind = kind_at(known.evidence.viewer.army, step.move >> 6 if is_moved else peril.hanging)
    return FaultReason(
        kind="moved_into_danger" if is_moved else "left_in_danger",
        move=step.text,
        square=known.name_of(peril.hanging),
        piece=PIECES[kind],
        attacker="k",
        chance=chance,
    )
