import { opposite } from '../../core/chess/piece';
import type { Action, Frame } from '../../core/protocol/frames';

/** Something that a player can do besides moving. */
export interface AvailableAction {
  readonly label: string;
  /** Absent when the label only reports a status, such as "Draw offered". */
  readonly action?: Action;
  /** Whether to draw attention to it, as when the opponent is waiting for an answer. */
  readonly highlighted?: boolean;
}

export function actionsFor(frame: Frame): AvailableAction[] {
  if (!frame.you) return [];
  if (frame.status === 'finished') return rematchActions(frame);

  const abort: AvailableAction = { label: 'Call off', action: 'abort' };
  if (frame.status !== 'active') return frame.canAbort ? [abort] : [];
  return [...drawActions(frame), frame.canAbort ? abort : { label: 'Resign', action: 'resign' }];
}

function drawActions({ you, drawOffer, canClaimDraw }: Frame): AvailableAction[] {
  if (canClaimDraw) return [{ label: 'Claim draw', action: 'claim_draw', highlighted: true }];
  if (!drawOffer) return [{ label: 'Offer draw', action: 'offer_draw' }];
  if (drawOffer === you) return [{ label: 'Draw offered' }];
  return [
    { label: 'Accept draw', action: 'accept_draw', highlighted: true },
    { label: 'Decline', action: 'decline_draw' },
  ];
}

function rematchActions({ you, rematch }: Frame): AvailableAction[] {
  if (rematch.game) return [];
  if (!rematch.offeredBy) return [{ label: 'Rematch', action: 'offer_rematch' }];
  if (opposite(rematch.offeredBy) !== you) {
    return [{ label: 'Withdraw rematch', action: 'decline_rematch' }];
  }
  return [
    { label: 'Accept rematch', action: 'offer_rematch', highlighted: true },
    { label: 'Decline', action: 'decline_rematch' },
  ];
}
