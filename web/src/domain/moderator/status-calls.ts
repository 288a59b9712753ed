import { COLOR_NAMES, opposite } from '../../core/chess/piece';
import type { Frame } from '../../core/protocol/frames';
import type { Call } from './calls';

/**
 * Makes calls for changes that the server does not announce, such as offers and the game's start.
 */
export function statusCallsBetween(before: Frame, after: Frame): Call[] {
  return [statusNote, drawNote, rematchNote]
    .map((note) => note(before, after))
    .filter((text) => text !== null)
    .map((text) => ({ kind: 'note', text }));
}

function statusNote(before: Frame, after: Frame): string | null {
  if (before.status === after.status) return null;
  if (after.status === 'aborted') return 'The game was called off';
  return after.status === 'active' ? 'The game has begun' : null;
}

function drawNote(before: Frame, after: Frame): string | null {
  if (before.drawOffer === after.drawOffer || after.status !== 'active') return null;
  if (after.drawOffer) return `${COLOR_NAMES[after.drawOffer]} offers a draw`;
  return before.drawOffer && `${COLOR_NAMES[opposite(before.drawOffer)]} declined the draw`;
}

function rematchNote(before: Frame, after: Frame): string | null {
  const { offeredBy, game } = after.rematch;
  if (game) return before.rematch.game ? null : 'A rematch has begun';
  if (offeredBy === before.rematch.offeredBy) return null;
  return offeredBy ? `${COLOR_NAMES[offeredBy]} offers a rematch` : 'The rematch is off';
}
