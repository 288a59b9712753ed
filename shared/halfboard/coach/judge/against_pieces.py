"""Weighing a step while the opponent has more than a king."""

import numpy as np

from halfboard.belief.evidence import allowing
from halfboard.belief.population import Population, thinned
from halfboard.bots.levels import Coach
from halfboard.bots.mind.mind import Effort, Plan
from halfboard.coach.judge.comparison import Comparison
from halfboard.coach.judge.knowledge import Knowledge
from halfboard.coach.judge.reasons import Explanation, explain
from halfboard.coach.judge.step import Finding, Gravity, Step, verdict_for
from halfboard.compiled.compiler import Ints
from halfboard.protocol.fair_review import ANY

GLANCE = Coach.effort._replace(sample=150, followed=4)
SECOND_LOOK_ABOVE = 0.025
"""A step that may lose this much is weighed again, with all the coach's effort."""


def weigh(known: Knowledge, step: Step, moves: Ints, *, is_made: bool) -> Finding:
    """`is_made` says that the step was the move, which the player knows as soon as it is."""
    glance = _look(known, step, moves, GLANCE, is_made=is_made)
    if glance.loss < SECOND_LOOK_ABOVE:
        return glance
    return _look(known, step, moves, Coach.effort, is_made=is_made)


def _look(known: Knowledge, step: Step, moves: Ints, effort: Effort, *, is_made: bool) -> Finding:
    mind, size = known.mind, 2 * effort.sample
    plan = mind.plan(moves, may_ask=known.frame.can_ask_any, effort=effort)
    comparison = whole = _comparison(known, moves, size, None)
    # A free try that is refused changes nothing, so a move answers only for where it is legal.
    if is_made and not step.binds and step.move is not None:
        comparison = _comparison(known, moves, size, step.move)
    advice = _advised(comparison, plan)
    advised = comparison.course_of(advice)
    played = comparison.course_of(_played(comparison, step, advice))
    matters = is_made or step.binds or effort != GLANCE
    seed = int(known.luck() * 2**40)
    loss, margin = comparison.loss(advised, played, seed if matters else None)
    reasons, gravity = Explanation((), Gravity.UNEXPLAINED)
    if effort != GLANCE and loss >= Gravity.GLARING.value:
        reasons, gravity = explain(known, step, comparison, advised, played)
    verdict = verdict_for(loss, margin, gravity, known.frame.view.ply)
    return Finding(verdict, loss, margin, len(advised.rows), _told(known, whole, plan), reasons)


def _comparison(known: Knowledge, moves: Ints, size: int, legal: int | None) -> Comparison:
    population = known.mind.belief.population
    if legal is not None:
        allowed = allowing(population, known.evidence.viewer, legal)
        population = allowed if len(allowed.rows) else population
    rows, weights = thinned(population, size, known.luck())
    # One reply is drawn for each row, so a likely position needs many rows.
    copies = np.ceil(weights * size / 2).astype(int)
    sample = Population(rows.repeat(copies, axis=0), (weights / copies).repeat(copies))
    situation = known.mind.situation(sample, moves)
    return Comparison(situation, is_overheard=known.frame.ruleset.failed_tries == "heard")


def _advised(comparison: Comparison, plan: Plan) -> list[int]:
    tries = comparison.rows_of(plan.tries)
    return _after_asking(comparison, tries) if plan.asks else tries


def _after_asking(comparison: Comparison, otherwise: list[int]) -> list[int]:
    """A yes obliges a capture, so every pawn's capture comes before the other tries."""
    chosen, captures = comparison.after_asking()
    return [*chosen, *captures, *otherwise]


def _played(comparison: Comparison, step: Step, advice: list[int]) -> list[int]:
    """Return the step's tries, as the coach would go on from it."""
    if step.source is None:
        return _after_asking(comparison, advice)
    first = comparison.rows_of([] if step.move is None else [step.move])
    return [*(comparison.after_touching(step.source, first) if step.binds else first), *advice]


def _told(known: Knowledge, comparison: Comparison, plan: Plan) -> tuple[str, ...]:
    rows, moves = comparison.rows_of(plan.tries), comparison.situation.moves
    if plan.asks:
        chosen, captures = comparison.after_asking()
        rows = [*chosen, *(row for row in rows if row not in captures)]
    tries = (known.uci_of(int(moves[row])) for row in comparison.shortened(rows))
    return (*[ANY] * plan.asks, *tries)
