import type { Direction } from '../../core/chess/check-lines';
import { COLOR_NAMES, type Color } from '../../core/chess/piece';
import { squaresOf, type Square } from '../../core/chess/square';
import type { Announcement, Frame } from '../../core/protocol/frames';
import { count } from '../../platform/ui/count';

/** One line of the moderator's panel. */
export interface Call {
  /**
   * An `alert` is a check, a promotion or an ending. A `clue` is about pawn captures. A `note` is
   * anything else, such as a draw offer.
   */
  readonly kind: 'move' | 'attempt' | 'alert' | 'clue' | 'note';
  readonly text: string;
  /** On a `move`: who made it, and how many moves came before it. */
  readonly move?: { readonly by: Color; readonly ply: number };
  /** Where a capture was made and where a check comes from, under rules that announce these. */
  readonly square?: Square;
  readonly directions?: readonly Direction[];
}

type Phrases = Readonly<Partial<Record<string, string>>>;

const ATTEMPTS: Phrases = {
  no_such_piece: 'no such piece',
  no_legal_moves: 'that piece has no moves',
  wont_help: "won't help you",
  illegal_move: 'illegal move',
};

const ANSWERS: Phrases = {
  has_any: 'yes, a pawn must capture',
  no_any: 'no pawn can capture',
};

const DIRECTIONS: Readonly<Record<Direction, string>> = {
  rank: 'on the rank',
  file: 'on the file',
  long_diagonal: 'on the long diagonal',
  short_diagonal: 'on the short diagonal',
  knight: 'from a knight',
};

// These two are keyed by what follows `white_` or `black_`.
const MOVES: Phrases = {
  moved: 'moved',
  moved_captured: 'moved and captured',
  moved_captured_ep: 'moved and captured en passant',
  castled_kingside: 'castled kingside',
  castled_queenside: 'castled queenside',
};

const ALERTS: Phrases = {
  promoted: 'promoted a pawn',
  in_check: 'is in check',
  checkmate: 'gives checkmate',
  resigned: 'resigned',
  abandoned: 'left the game',
  out_of_time: 'is out of time',
};

const DRAWS: Phrases = {
  draw_agreed: 'Draw agreed',
  draw_stalemate: 'Draw by stalemate',
  draw_insufficient: 'Draw by insufficient material',
  draw_threefold: 'Draw by threefold repetition',
  draw_fivefold: 'Draw by fivefold repetition',
  draw_fifty: 'Draw by the fifty-move rule',
  draw_seventyfive: 'Draw by the seventy-five-move rule',
};

/** Turns an announcement into text. An unknown one, from a newer server, is shown by its name. */
export function callFor(
  {
    text,
    by,
    ply,
    square,
    taken,
    directions,
    count: captures = 0,
  }: Omit<Announcement, 'n' | 'audience'>,
  { mode, truth }: Pick<Frame, 'mode' | 'truth'>,
): Call {
  const attempt = ATTEMPTS[text];
  if (attempt) return { kind: 'attempt', text: `${COLOR_NAMES[by]} — ${attempt}` };
  if (ANSWERS[text]) {
    return { kind: 'clue', text: `${COLOR_NAMES[by]} asked “Any?” — ${ANSWERS[text]}` };
  }
  if (text === 'pawn_tries') {
    return { kind: 'clue', text: `${COLOR_NAMES[by]} has ${count(captures, 'pawn capture')}` };
  }

  const [, side, event = ''] = /^(white|black)_(.+)$/.exec(text) ?? [];
  const color = side === 'white' ? 'w' : 'b';
  if (MOVES[event] && square) {
    const wording = `${COLOR_NAMES[color]} captured ${taken ? `a ${taken} ` : ''}on ${square}`;
    return { kind: 'move', text: wording, move: { by: color, ply }, square };
  }
  if (MOVES[event]) {
    // Name the squares in a vanilla game, so that screen reader users can follow the moves.
    const move = mode === 'vanilla' ? squaresOf(truth?.moves[ply]) : null;
    const squares = move ? `, ${move.from} to ${move.to}` : '';
    const wording = `${COLOR_NAMES[color]} ${MOVES[event]}${squares}`;
    return { kind: 'move', text: wording, move: { by: color, ply } };
  }
  if (ALERTS[event] && directions?.length) {
    const origin = directions.map((direction) => DIRECTIONS[direction]).join(' and ');
    return { kind: 'alert', text: `${COLOR_NAMES[color]} ${ALERTS[event]} ${origin}`, directions };
  }
  if (ALERTS[event]) return { kind: 'alert', text: `${COLOR_NAMES[color]} ${ALERTS[event]}` };
  if (DRAWS[text]) return { kind: 'alert', text: DRAWS[text] };
  return { kind: 'note', text: text.charAt(0).toUpperCase() + text.slice(1).replaceAll('_', ' ') };
}
