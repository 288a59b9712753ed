import { msg } from '@lit/localize';
import type { Mode, Rules } from '../../core/protocol/frames';
import { MODES } from './modes';

export interface Ruleset {
  readonly name: string;
  /** A short description, shown where the rules are chosen. */
  readonly summary: string;
  /** The full rules, as a list. */
  readonly points: readonly string[];
  readonly touchMove: boolean;
}

export const DEFAULT_RULES: Rules = 'table';

const FREE_TRIES = msg(
  'Try any moves you like until one is legal. Trying a piece does not commit you to it.',
);
const DIRECTIONS = msg(
  'A check comes with its direction: the rank, the file, the longer or shorter diagonal through the king, or a knight.',
);
const QUIET_SPECIALS = msg('Castling, promotion and en passant sound like any other move.');

export const RULESETS = {
  table: {
    name: msg('Table', { id: 'table-rules' }),
    summary: msg(
      'A touched piece must move if it can. You hear of captures and checks, but never where.',
    ),
    points: [
      msg('Once you try a piece that has a legal move, that piece must move.'),
      msg('Your opponent hears each failed try, without its squares.'),
      msg('Captures, checks, castling and promotions are called, but never where.'),
      msg('The tally shows exactly what you have captured.'),
    ],
    touchMove: true,
  },
  berkeley: {
    name: 'Berkeley',
    summary: msg(
      'Kriegspiel: try moves freely, and hear where captures and checks are. Ask “Any?” for pawn captures.',
    ),
    points: [
      FREE_TRIES,
      msg('Your opponent hears each failed try, without its squares.'),
      msg('A capture comes with its square, but you are not told what you took.'),
      DIRECTIONS,
      msg('Once a turn you may ask “Any?”: can a pawn of yours capture? If so, one must.'),
      QUIET_SPECIALS,
    ],
    touchMove: false,
  },
  wild16: {
    name: 'Wild 16',
    summary: msg(
      'Kriegspiel: try moves unheard, and hear where captures and checks are. Pawn captures are counted.',
    ),
    points: [
      FREE_TRIES,
      msg('Only you hear your failed tries.'),
      msg('A capture comes with its square, and whether a pawn or a piece was taken.'),
      DIRECTIONS,
      msg(
        'When your pawns can capture, your turn begins with how many ways. You need not take one.',
      ),
      QUIET_SPECIALS,
    ],
    touchMove: false,
  },
} as unknown as Readonly<Record<Rules, Ruleset>>;

export const RULES_NAMES = Object.keys(RULESETS) as Rules[];

export function rulesetOf({ rules = DEFAULT_RULES }: { readonly rules?: Rules }): Ruleset {
  return RULESETS[rules];
}

/** The `rules` to send with a new game. The server refuses the field in a vanilla game. */
export function rulesFor(mode: Mode, chosen: Rules): Rules | undefined {
  return mode === 'blind' && chosen !== DEFAULT_RULES ? chosen : undefined;
}

/** Returns "Vanilla", "Blind" or, with other than the default rules, such as "Blind (Berkeley)". */
export function gameTypeLabel(game: { readonly mode: Mode; readonly rules?: Rules }): string {
  const { mode, rules = DEFAULT_RULES } = game;
  return MODES[mode].name + (rules === DEFAULT_RULES ? '' : ` (${RULESETS[rules].name})`);
}
