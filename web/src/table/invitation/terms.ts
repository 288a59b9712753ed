import { COLOR_NAMES } from '../../chess/piece';
import { formatTimeControl } from '../../game/clock';
import { MODES } from '../../game/modes';
import type { Frame } from '../../protocol/frames';

/** Gives "Blind · 5+3 · You play Black". For a visitor that is the free seat's colour. */
export function termsOf({ mode, clock, you, seats, startBoard }: Frame): string {
  const color = you ?? (seats.w ? 'b' : 'w');
  const terms = [
    MODES[mode].name,
    formatTimeControl(clock),
    startBoard && 'Custom start',
    `You play ${COLOR_NAMES[color]}`,
  ];
  return terms.filter(Boolean).join(' · ');
}
