import { msg, str } from '@lit/localize';
import { COLOR_NAMES, opposite } from '../../core/chess/piece';
import type { Frame } from '../../core/protocol/frames';
import type { Call } from './calls';
import { drawOfferPhrase, rematchOfferPhrase } from './phrases';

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
  if (after.status === 'aborted') return msg('The game was called off');
  return after.status === 'active' ? msg('The game has begun') : null;
}

function drawNote(before: Frame, after: Frame): string | null {
  if (before.drawOffer === after.drawOffer || after.status !== 'active') return null;
  if (after.drawOffer) return drawOfferPhrase(COLOR_NAMES[after.drawOffer]);
  return before.drawOffer && msg(str`${COLOR_NAMES[opposite(before.drawOffer)]} declined the draw`);
}

function rematchNote(before: Frame, after: Frame): string | null {
  const { offeredBy, game } = after.rematch;
  if (game) return before.rematch.game ? null : msg('A rematch has begun');
  if (offeredBy === before.rematch.offeredBy) return null;
  return offeredBy ? rematchOfferPhrase(COLOR_NAMES[offeredBy]) : msg('The rematch is off');
}
