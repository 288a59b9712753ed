import type { Color } from '../../core/chess/piece';
import type { Frame, PlayerView } from '../../core/protocol/frames';

/** The colour at the bottom of a viewer's board: their own, else the free seat's, else White. */
export function sideOf({ you, seats }: Frame): Color {
  return you ?? (seats.b ? 'w' : 'b');
}

export function isProgram(seat: PlayerView | null): boolean {
  return Boolean(seat?.bot ?? seat?.automated);
}
