"""Finding new positions near the old ones, for when few or none of those fit the calls."""

import numpy as np

from halfboard.belief.evidence import Evidence, fits
from halfboard.belief.population import RIGHTS, Population, army_in, store, with_room_for
from halfboard.compiled.army import Army, kind_at, squares_of, with_piece, within, without
from halfboard.compiled.bitboards import (
    BACK_RANKS,
    DOWN,
    KINDS,
    KING,
    PAWN,
    QUEEN,
    UP,
    attacks,
    beside,
    count,
    distance,
    first,
    has,
    signed,
    stepped,
)
from halfboard.compiled.compiler import compiled

_FULL_SET = np.array([8, 2, 2, 2, 1, 1])
_KING_AT_HOME = signed(1 << 60)
_OWN_BACK_RANK = 0xFF
_CHANGE_OF_FILE = 0.15
_CHANGE_OF_KIND = 0.15
_LEAP = 0.05


@compiled
def _any_of(squares: int) -> int:
    for _ in range(np.random.randint(count(squares))):
        squares &= squares - 1
    return first(squares)


@compiled
def _near(squares: int, to: int) -> int:
    """Return one of the squares at random, and likelier a close one."""
    best, least = first(squares), np.inf
    while squares:
        cost = distance(first(squares), to) + 4 * np.random.random()
        if cost < least:
            best, least = first(squares), cost
        squares &= squares - 1
    return best


@compiled
def _displaced(army: Army, source: int, barred: int) -> Army:
    """Move a piece a step that it could have made or could take back."""
    kind, free = kind_at(army, source), ~(barred | squares_of(army))
    if kind == PAWN:
        free &= ~BACK_RANKS
        near = stepped(1 << source, DOWN) | stepped(1 << source, UP)
        near = beside(near) if np.random.random() < _CHANGE_OF_FILE else near
    else:
        near = attacks(kind, source, squares_of(army), DOWN)
    if not free:
        return army
    if near & free and np.random.random() > _LEAP:
        return with_piece(without(army, source), kind, _any_of(near & free))
    return with_piece(without(army, source), kind, _near(free, source))


@compiled
def _retyped(army: Army, square: int, unsure: int) -> Army:
    """Suppose that another piece was captured than this position has it, or that a pawn queened."""
    kind, becomes = kind_at(army, square), np.random.randint(KING)
    is_missing = count(army[becomes]) < _FULL_SET[becomes] or (kind, becomes) == (PAWN, QUEEN)
    is_misplaced = becomes == PAWN and has(BACK_RANKS, square)
    if has(unsure, kind) and has(unsure, becomes) and is_missing and not is_misplaced:
        return with_piece(without(army, square), becomes, square)
    return army


@compiled
def _fitted(army: Army, evidence: Evidence) -> Army:
    """Clear the squares that are known to be empty, and fill those that are known not to be."""
    fixed = squares_of(evidence.seen)
    for kind in range(KINDS):
        misplaced = army[kind] & evidence.clear & ~evidence.seen[kind]
        while misplaced:
            army = _displaced(army, first(misplaced), evidence.clear)
            misplaced &= misplaced - 1
    for kind in range(KINDS):
        missing = evidence.seen[kind] & ~army[kind]
        while missing:
            loose = within(army, ~fixed)
            if donors := loose[kind] or loose.pawns or squares_of(loose) & ~loose.king:
                army = without(army, _near(donors, first(missing)))
            army = with_piece(army, kind, first(missing))
            missing &= missing - 1
    missing = evidence.taken_up & ~squares_of(army)
    while missing:
        square = first(missing)
        donors = squares_of(army) & ~fixed & ~evidence.taken_up
        if donors:
            source = _near(donors, square)
            kind = kind_at(army, source)
            kind = QUEEN if kind == PAWN and has(BACK_RANKS, square) else kind
            army = with_piece(without(army, source), kind, square)
        missing &= missing - 1
    return army


@compiled
def made_to_fit(population: Population, evidence: Evidence, seed: int) -> Population:
    """Return positions that agree with what is known of single squares, if with nothing else."""
    np.random.seed(seed)
    rows = population.rows.copy()
    for at in range(len(rows)):
        store(rows, at, _fitted(army_in(rows, at), evidence), 0, 0)
    return Population(rows, population.weights)


@compiled
def with_one_taken(population: Population, victims: int, square: int, seed: int) -> Population:
    """Remove a piece of one of these kinds from each position, from that square or near it."""
    np.random.seed(seed)
    rows = population.rows.copy()
    for at in range(len(rows)):
        army, pieces = army_in(rows, at), 0
        for kind in range(KING):
            pieces |= army[kind] if has(victims, kind) else 0
        if pieces := pieces or squares_of(army) & ~army.king:
            taken = square if has(pieces, square) else _near(pieces, square)
            store(rows, at, without(army, taken), rows[at, RIGHTS], 0)
    return Population(rows, population.weights)


@compiled
def neighbours(
    population: Population, evidence: Evidence, edits: int, draws: int, seed: int
) -> Population:
    """Edit positions drawn at random, and return those that then fit."""
    np.random.seed(seed)
    found, size, shares = with_room_for(draws), 0, np.cumsum(population.weights)
    for _ in range(draws):
        at = min(np.searchsorted(shares, np.random.random() * shares[-1]), len(shares) - 1)
        army = army_in(population.rows, at)
        for _ in range(edits):
            square = _any_of(squares_of(army))
            if np.random.random() < _CHANGE_OF_KIND:
                army = _retyped(army, square, evidence.viewer.rules.unsure_kinds)
            else:
                army = _displaced(army, square, evidence.clear)
        army = _fitted(army, evidence)
        theirs = army.rooks & BACK_RANKS if army.king == _KING_AT_HOME else 0
        rights = population.rows[at, RIGHTS] & (theirs & ~_OWN_BACK_RANK)
        if fits(evidence, army, rights):
            store(found.rows, size, army, rights, 0)
            found.weights[size] = 1
            size += 1
    return Population(found.rows[:size], found.weights[:size])
