import type { Announcement, Frame, Ruleset } from '../../src/core/protocol/frames';

export const WHITE_AT_START = '8/8/8/8/8/8/PPPPPPPP/RNBQKBNR';
export const START_FEN = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

export type Changes = Partial<Omit<Frame, 'view'>> & { view?: Partial<Frame['view']> };

/** White's frame at the start of a blind game, with these changes applied. */
export function frameWith({ view, ...changes }: Changes = {}): Frame {
  return {
    type: 'update',
    ack: null,
    you: 'w',
    mode: 'blind',
    status: 'active',
    seats: { w: { name: 'Guest', bot: null }, b: { name: 'Guest', bot: null } },
    view: {
      board: WHITE_AT_START,
      toMove: 'w',
      ply: 0,
      lastMove: null,
      castling: 'KQ',
      check: false,
      ...view,
    },
    startBoard: null,
    truth: null,
    touched: null,
    clock: null,
    away: {},
    drawOffer: null,
    canClaimDraw: false,
    canAbort: false,
    result: null,
    reason: null,
    rematch: { offeredBy: null, game: null },
    captures: { byYou: {}, byOpponent: {} },
    announcements: [],
    ...changes,
  };
}

export function announcements(...texts: string[]): Announcement[] {
  return texts.map((text, n) => ({ n, text, by: 'w', ply: 0, audience: 'both' }));
}

export const BERKELEY: Ruleset = {
  sight: 'own',
  touchMove: false,
  failedTries: 'heard',
  tellsCapture: true,
  tellsCaptureSquare: true,
  tellsOfVictim: 'nothing',
  tellsCheckDirections: true,
  tellsCastling: false,
  tellsEnPassant: false,
  tellsPromotion: false,
  pawnCaptures: 'on_asking',
  oneTryFrees: false,
};
