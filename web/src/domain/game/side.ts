import type { Color } from '../../core/chess/piece';
import type { Frame, Seat } from '../../core/protocol/frames';

/** The side of the table that a viewer is on: their own, else the free seat's, else White's. */
export function sideOf({ you, seats }: Frame): Color {
  return you ?? (seats.b ? 'w' : 'b');
}

export function isProgram(seat: Seat | null): boolean {
  return Boolean(seat?.bot ?? seat?.automated);
}
