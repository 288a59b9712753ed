import { html, nothing } from 'lit';
import { opposite } from '../../core/chess/piece';
import type { Frame } from '../../core/protocol/frames';
import '../../widgets/report/report-button';

/** Offered once the game is over. It names a seat, because a guest has no profile to report. */
export function reportOpponent(game: string, { you, seats, status }: Frame): unknown {
  const color = you && opposite(you);
  const opponent = color && seats[color];
  if (!opponent || opponent.bot || status === 'active' || status === 'waiting') return nothing;
  return html`<hb-report-button
    compact
    .name=${opponent.name}
    .about=${{ game, color }}
  ></hb-report-button>`;
}
