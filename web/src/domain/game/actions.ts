import { msg } from '@lit/localize';
import type { Action, Frame } from '../../core/protocol/frames';

/** Something that a player can do besides moving. */
export interface AvailableAction {
  readonly label: string;
  /** Absent when it cannot be done just now, or only reports a status such as "Draw offered". */
  readonly action?: Action;
  /** Whether to draw attention to it, as when the opponent is waiting for an answer. */
  readonly highlighted?: boolean;
}

/** The actions that are always on screen. Each keeps its place while the game goes on. */
export function actionsFor(frame: Frame): AvailableAction[] {
  if (!frame.you) return [];
  if (frame.status === 'finished') return rematchActions(frame);

  const abort: AvailableAction = { label: msg('Call off'), action: 'abort' };
  if (frame.status !== 'active') return frame.canAbort ? [abort] : [];
  return [
    ...takebackActions(frame),
    frame.drawOffer
      ? { label: msg('Draw offered') }
      : { label: msg('Offer draw'), action: 'offer_draw' },
    frame.canAbort ? abort : { label: msg('Resign'), action: 'resign' },
  ];
}

/**
 * The answers to an offer. They come unasked, so they get a row of their own, where a click that
 * was meant for another button cannot land on them.
 */
export function answersFor(frame: Frame): AvailableAction[] {
  const { you, drawOffer, canClaimDraw, rematch } = frame;
  if (!you) return [];
  if (canClaimDraw) return [{ label: msg('Claim draw'), action: 'claim_draw', highlighted: true }];
  if (drawOffer && drawOffer !== you) {
    return [
      { label: msg('Accept draw'), action: 'accept_draw', highlighted: true },
      { label: msg('Decline'), action: 'decline_draw' },
    ];
  }
  if (!rematch.offeredBy || rematch.offeredBy === you) return [];
  return [
    { label: msg('Accept rematch'), action: 'offer_rematch', highlighted: true },
    { label: msg('Decline'), action: 'decline_rematch' },
  ];
}

/** Where takebacks are allowed the button is there from the start, so that no other one moves. */
function takebackActions({ canTakeBack, mode, rated, seats }: Frame): AvailableAction[] {
  const label = msg('Take back');
  if (canTakeBack) return [{ label, action: 'takeback' }];
  return mode === 'vanilla' && !rated && (seats.w?.bot ?? seats.b?.bot) ? [{ label }] : [];
}

function rematchActions({ you, rematch }: Frame): AvailableAction[] {
  if (rematch.game || !rematch.possible) return [];
  if (rematch.offeredBy === you) return [{ label: msg('Withdraw'), action: 'decline_rematch' }];
  return [{ label: msg('Rematch'), action: 'offer_rematch' }];
}
