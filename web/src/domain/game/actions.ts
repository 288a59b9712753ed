import type { Action, Frame } from '../../core/protocol/frames';

/** Something that a player can do besides moving. */
export interface AvailableAction {
  readonly label: string;
  /** Absent when the label only reports a status, such as "Draw offered". */
  readonly action?: Action;
  /** Whether to draw attention to it, as when the opponent is waiting for an answer. */
  readonly highlighted?: boolean;
}

/** The actions that are always on screen. Each keeps its place while the game goes on. */
export function actionsFor(frame: Frame): AvailableAction[] {
  if (!frame.you) return [];
  if (frame.status === 'finished') return rematchActions(frame);

  const abort: AvailableAction = { label: 'Call off', action: 'abort' };
  if (frame.status !== 'active') return frame.canAbort ? [abort] : [];
  return [
    frame.drawOffer ? { label: 'Draw offered' } : { label: 'Offer draw', action: 'offer_draw' },
    frame.canAbort ? abort : { label: 'Resign', action: 'resign' },
  ];
}

/**
 * The answers to an offer. They come unasked, so they get a row of their own, where a click that
 * was meant for another button cannot land on them.
 */
export function answersFor(frame: Frame): AvailableAction[] {
  const { you, drawOffer, canClaimDraw, rematch } = frame;
  if (!you) return [];
  if (canClaimDraw) return [{ label: 'Claim draw', action: 'claim_draw', highlighted: true }];
  if (drawOffer && drawOffer !== you) {
    return [
      { label: 'Accept draw', action: 'accept_draw', highlighted: true },
      { label: 'Decline', action: 'decline_draw' },
    ];
  }
  if (!rematch.offeredBy || rematch.offeredBy === you) return [];
  return [
    { label: 'Accept rematch', action: 'offer_rematch', highlighted: true },
    { label: 'Decline', action: 'decline_rematch' },
  ];
}

function rematchActions({ you, rematch }: Frame): AvailableAction[] {
  if (rematch.game || !rematch.possible) return [];
  if (rematch.offeredBy === you) return [{ label: 'Withdraw', action: 'decline_rematch' }];
  return [{ label: 'Rematch', action: 'offer_rematch' }];
}
