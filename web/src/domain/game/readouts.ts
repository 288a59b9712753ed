// What a player can ask to hear. Each answer says only what the screen shows.

import { msg, str } from '@lit/localize';
import { COLOR_NAMES, COLORS, opposite, PIECE_TYPES, TYPE_NAMES } from '../../core/chess/piece';
import { parsePlacement, piecesOf, type Placement } from '../../core/chess/placement';
import { formatList } from '../../core/language/format';
import type { Frame } from '../../core/protocol/frames';
import { recap } from '../moderator/recap';
import { describeCaptures } from './captures';
import { describeDuration, secondsLeft } from './clock';
import { ownPieces } from './destinations';
import type { LiveGame } from './live-game';
import { sideOf } from './side';

type Heard = Pick<LiveGame, 'transcript' | 'receivedAt' | 'frozenAt'>;

export interface Readout {
  /** The button's label, which can also be typed in place of a move. */
  readonly name: string;
  readonly read: (frame: Frame, game: Heard) => string;
}

export const READOUTS: readonly Readout[] = [
  { name: msg('Pieces', { id: 'readout-pieces' }), read: pieces },
  { name: msg('Tally'), read: tally },
  { name: msg('Clocks'), read: clocks },
  {
    name: msg('Calls'),
    read: (_, { transcript }) => recap(transcript.latest) || msg('No moves yet.'),
  },
];

export function readoutNamed(text: string): Readout | undefined {
  return READOUTS.find(({ name }) => name.toLowerCase() === text.trim().toLowerCase());
}

function pieces(frame: Frame): string {
  const own = listed(ownPieces(frame));
  if (!frame.view.visible) return own;
  const theirs = listed(piecesOf(parsePlacement(frame.view.board), opposite(sideOf(frame))));
  return `${own} ${theirs ? msg(str`In sight: ${theirs}`) : msg('No enemy piece is in sight.')}`;
}

function listed(pieces: Placement): string {
  return PIECE_TYPES.flatMap((type) => {
    const squares = [...pieces.keys()].filter((at) => pieces.get(at)?.type === type).sort();
    return squares.length > 0 ? `${TYPE_NAMES[type]}: ${formatList(squares)}.` : [];
  }).join(' ');
}

function tally({ captures }: Frame): string {
  const [taken, lost] = [describeCaptures(captures.byYou), describeCaptures(captures.byOpponent)];
  return msg(str`You've captured: ${taken}. Lost: ${lost}.`);
}

function clocks({ clock }: Frame, { receivedAt: at, frozenAt }: Heard): string {
  if (!clock) return msg('This game has no clock.');
  return COLORS.map((color) => {
    const reading = { seconds: clock[color], at, frozenAt, running: clock.running === color };
    return `${COLOR_NAMES[color]}: ${describeDuration(secondsLeft(reading, performance.now()))}.`;
  }).join(' ');
}
