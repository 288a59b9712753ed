import type { Direction } from '../../core/chess/check-lines';
import { COLOR_NAMES, type Color } from '../../core/chess/piece';
import { squaresOf, type Square } from '../../core/chess/square';
import type { Announcement, Frame } from '../../core/protocol/frames';
import * as phrases from './phrases';

/** One line of the moderator's panel. */
export interface Call {
  /**
   * An `alert` is a check, a promotion or an ending. A `clue` is about pawn captures. An `undone`
   * move was taken back. A `note` is anything else, such as a draw offer.
   */
  readonly kind: 'move' | 'attempt' | 'alert' | 'clue' | 'takeback' | 'undone' | 'note';
  readonly text: string;
  readonly sound?: 'move' | 'refusal' | 'capture' | 'check' | 'end';
  /** On a `move`: who made it, and how many moves came before it. */
  readonly move?: { readonly by: Color; readonly ply: number };
  /** Where a capture was made and where a check comes from, under rules that announce these. */
  readonly square?: Square;
  readonly directions?: readonly Direction[];
}

type Announced = Omit<Announcement, 'n' | 'audience'>;
type Setting = Pick<Frame, 'mode' | 'truth' | 'ruleset'>;

/** Turns an announcement into text. An unknown one, from a newer server, is shown by its name. */
export function callFor(announcement: Announced, setting: Setting): Call {
  const { text } = announcement;
  const name = text.charAt(0).toUpperCase() + text.slice(1).replaceAll('_', ' ');
  return (
    plainCall(announcement, setting) ??
    sideCall(announcement, setting) ?? { kind: 'note', text: name }
  );
}

function plainCall(announcement: Announced, setting: Setting): Call | null {
  const { text, by } = announcement;
  const [attempt, draw] = [phrases.ATTEMPTS[text], phrases.DRAWS[text]];
  if (attempt) return { kind: 'attempt', text: attempt(COLOR_NAMES[by]), sound: 'refusal' };
  if (draw) return { kind: 'alert', text: draw, sound: 'end' };
  const clue = pawnClue(announcement, setting);
  return clue ? { kind: 'clue', text: clue } : null;
}

function pawnClue({ text, by, count = 0, squares = [] }: Announced, { ruleset }: Setting) {
  const side = COLOR_NAMES[by];
  if (text === 'has_any') return phrases.hasAnyPhrase(side, ruleset);
  if (text === 'no_any') return phrases.noAnyPhrase(side);
  if (text !== 'pawn_tries') return null;
  return squares.length > 0
    ? phrases.capturingPawnsPhrase(side, squares)
    : phrases.pawnCapturesPhrase(side, count);
}

/** The call for a name that begins with `white_` or `black_`. */
function sideCall(announcement: Announced, { mode, truth }: Setting): Call | null {
  const { text, ply, square, taken, directions = [] } = announcement;
  const [, prefix, event = ''] = /^(white|black)_(.+)$/.exec(text) ?? [];
  const by = prefix === 'white' ? 'w' : 'b';
  const side = COLOR_NAMES[by];

  const moved = phrases.MOVES[event]?.(side);
  if (moved) {
    const sound = event.includes('captured') ? 'capture' : 'move';
    const call = { kind: 'move', sound, move: { by, ply } } as const;
    if (square) {
      const phrase = event.endsWith('_ep') ? phrases.enPassantPhrase : phrases.capturePhrase;
      return { ...call, text: phrase(side, square, taken), square };
    }
    // Name the squares in a vanilla game, so that screen reader users can follow the moves.
    const squares = mode === 'vanilla' ? squaresOf(truth?.moves[ply]) : null;
    return { ...call, text: squares ? phrases.withSquares(moved, squares) : moved };
  }
  if (event === 'in_check') {
    return {
      kind: 'alert',
      text: phrases.checkPhrase(side, directions),
      sound: 'check',
      directions,
    };
  }
  if (event === 'promoted') return { kind: 'alert', text: phrases.promotionPhrase(side) };
  if (event === 'took_back') {
    return { kind: 'takeback', text: phrases.takebackPhrase(side), sound: 'move' };
  }
  const ending = phrases.ENDINGS[event];
  return ending ? { kind: 'alert', text: ending(side), sound: 'end' } : null;
}
