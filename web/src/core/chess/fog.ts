// Fog of War: chess with no check, and the squares that each side sees.

import { between } from 'chessops/attacks';
import { Position, pseudoDests, type Context } from 'chessops/chess';
import { parseFen } from 'chessops/fen';
import type { Setup } from 'chessops/setup';
import { SquareSet } from 'chessops/squareSet';
import type { Outcome } from 'chessops/types';
import { makeSquare, opposite, parseSquare } from 'chessops/util';
import type { Color } from './piece';
import type { Square } from './square';

/** Any move that a piece can make is legal, until a king has been taken. */
export class FogPosition extends Position {
  private constructor() {
    super('chess');
  }

  /** Takes any set-up, since a player's view may lack the other king. */
  static fromSetup(setup: Setup): FogPosition {
    const position = new this();
    position.setupUnchecked(setup);
    return position;
  }

  override kingAttackers(): SquareSet {
    return SquareSet.empty();
  }

  override ctx(): Context {
    return { ...super.ctx(), blockers: SquareSet.empty() };
  }

  override isVariantEnd(): boolean {
    return this.board.kingOf(this.turn) === undefined;
  }

  override variantOutcome(): Outcome | undefined {
    return this.isVariantEnd() ? { winner: opposite(this.turn) } : undefined;
  }

  override hasInsufficientMaterial(): boolean {
    return false;
  }
}

/** The squares of a side's pieces, and those to which they can move. */
export function sightOf(fen: string, color: Color): Square[] {
  const setup = parseFen(fen).unwrap();
  const turn = color === 'w' ? 'white' : 'black';
  const epSquare = turn === setup.turn ? setup.epSquare : undefined;
  const position = FogPosition.fromSetup({ ...setup, turn, epSquare });
  const context = { ...position.ctx(), variantEnd: false };

  let seen = position.board[turn];
  for (const from of position.board[turn]) {
    const reach = pseudoDests(position, from, context);
    seen = seen.union(reach);
    if (epSquare !== undefined && position.board.pawn.has(from) && reach.has(epSquare)) {
      seen = seen.with(epSquare + (turn === 'white' ? -8 : 8));
    }
  }
  return [...seen].map(makeSquare);
}

/** Whether the way is free of fog. A pawn whose way is not is blocked there. */
export function isInSight(from: Square, to: Square, visible: readonly Square[]): boolean {
  const passed = [...between(parseSquare(from), parseSquare(to))].map(makeSquare);
  return [...passed, to].every((square) => visible.includes(square));
}
