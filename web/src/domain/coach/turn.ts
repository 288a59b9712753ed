import { geometricMoves } from '../../core/chess/geometry';
import type { Color } from '../../core/chess/piece';
import { parsePlacement, piecesOf, type Placement } from '../../core/chess/placement';
import { fileOf, squaresOf } from '../../core/chess/square';
import type { Ruleset } from '../../core/protocol/frames';

/** What it takes to put one turn's verdict into words. */
export interface Turn {
  /** The mover's pieces before it. */
  readonly own: Placement;
  /** Absent in Fog of War, where no try is refused. */
  readonly ruleset?: Pick<Ruleset, 'touchMove' | 'failedTries'>;
  readonly startFen: string;
  /** Squares on which a piece's try is meant as a capture. */
  readonly targets?: readonly string[];
}

export function turnBefore(fen: string, by: Color, game: Omit<Turn, 'own'>): Turn {
  return { ...game, own: piecesOf(parsePlacement(fen.split(' ')[0] ?? ''), by) };
}

/** The number that a score sheet gives to the move that made this ply. */
export function moveNumberAt(ply: number, startFen: string): number {
  const [, first, , , , number = '1'] = startFen.split(' ');
  return Number(number) + Math.floor((ply - (first === 'b' ? 0 : 1)) / 2);
}

/** Names a try as a player would, from their own pieces alone. It may not be legal. */
export function tryName(uci: string, { own, targets = [] }: Turn): string {
  const move = squaresOf(uci);
  const type = move && own.get(move.from)?.type;
  if (!move || !type) return move ? `${move.from}–${move.to}` : uci;
  const { from, to } = move;
  const files = fileOf(to) - fileOf(from);
  if (type === 'p') {
    const promotion = uci.slice(4).toUpperCase();
    return (files === 0 ? to : `${from.charAt(0)}x${to}`) + (promotion && `=${promotion}`);
  }
  if (type === 'k' && Math.abs(files) === 2) return files > 0 ? 'O-O' : 'O-O-O';
  const twins = [...own.keys()].filter(
    (at) => at !== from && own.get(at)?.type === type && geometricMoves(own, '', at).includes(to),
  );
  const sharesFile = twins.some((at) => fileOf(at) === fileOf(from));
  const which = twins.length === 0 ? '' : from.charAt(sharesFile ? 1 : 0);
  return type.toUpperCase() + which + (targets.includes(to) ? 'x' : '') + to;
}
