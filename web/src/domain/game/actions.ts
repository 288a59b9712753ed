import { opposite } from '../../core/chess/piece';
import type { Action, Frame } from '../../core/protocol/frames';

/** Something that a player can do besides moving. */
export interface Option {
  readonly label: string;
  /** Absent while there is nothing to do but wait. */
  readonly action?: Action;
  /** Whether the game is waiting for this. */
  readonly urged?: boolean;
}

export function optionsFor(frame: Frame): Option[] {
  if (!frame.you) return [];
  if (frame.status === 'finished') return rematchOptions(frame);

  const abort: Option = { label: 'Call off', action: 'abort' };
  if (frame.status !== 'active') return frame.canAbort ? [abort] : [];
  return [...drawOptions(frame), frame.canAbort ? abort : { label: 'Resign', action: 'resign' }];
}

function drawOptions({ you, drawOffer, canClaimDraw }: Frame): Option[] {
  if (canClaimDraw) return [{ label: 'Claim draw', action: 'claim_draw', urged: true }];
  if (!drawOffer) return [{ label: 'Offer draw', action: 'offer_draw' }];
  if (drawOffer === you) return [{ label: 'Draw offered' }];
  return [
    { label: 'Accept draw', action: 'accept_draw', urged: true },
    { label: 'Decline', action: 'decline_draw' },
  ];
}

function rematchOptions({ you, rematch }: Frame): Option[] {
  if (rematch.game) return [];
  if (!rematch.offeredBy) return [{ label: 'Rematch', action: 'offer_rematch' }];
  if (opposite(rematch.offeredBy) !== you) {
    return [{ label: 'Withdraw rematch', action: 'decline_rematch' }];
  }
  return [
    { label: 'Accept rematch', action: 'offer_rematch', urged: true },
    { label: 'Decline', action: 'decline_rematch' },
  ];
}
