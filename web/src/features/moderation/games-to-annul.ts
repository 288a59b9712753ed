import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { formatNumber } from '../../core/language/format';
import type { SuspectGame } from '../../core/protocol/moderation';
import type { ArchiveRecord } from '../../core/protocol/review';
import { formatResult } from '../../domain/game/outcome';
import { formatMoment } from '../../platform/ui/dates';
import { pairingOf } from '../../widgets/game-list/wording';
import { REASONS } from '../../widgets/report/reasons';

/** Names a game by its players, its result and its end. The link leaves the dialog open. */
export function gameName(game: ArchiveRecord | SuspectGame): TemplateResult {
  const { id, seats, result, endedAt, rated } = game;
  const facts = [
    result !== '*' && formatResult(result),
    rated && msg('Rated'),
    endedAt && formatMoment(endedAt),
  ];
  return html`<span class="game-name">
    <b>${pairingOf(seats.w?.name, seats.b?.name)}</b>
    <span class="muted">
      ${facts.filter(Boolean).join(' · ')} ·
      <a href="/review/${id}" target="_blank">${msg('Review')}</a>
    </span>
  </span>`;
}

/** A box for each game that can be annulled along with a ban. */
export function gamesToAnnul(
  games: readonly SuspectGame[],
  chosen: ReadonlySet<string>,
  choose: (ids: ReadonlySet<string>) => void,
): unknown {
  if (games.length === 0) return nothing;
  const box = (ids: readonly string[], label: unknown) => {
    const isChosen = ids.every((id) => chosen.has(id));
    const others = [...chosen].filter((id) => !ids.includes(id));
    const toggle = () => choose(new Set(isChosen ? others : [...others, ...ids]));
    return html`<label
      ><input type="checkbox" .checked=${isChosen} @change=${toggle} /><span>${label}</span></label
    >`;
  };
  const rows = games.map((game) => {
    const reasons = game.reportedFor.map((reason) => REASONS[reason]).join(', ');
    return box(
      [game.id],
      [gameName(game), reasons && html`<span class="problem">${reasons}</span>`],
    );
  });
  return html`
    <fieldset class="report-reasons games-to-annul">
      <legend class="small-heading">${msg('Annul these games too, for good')}</legend>
      ${
        games.length > 1
          ? box(
              games.map(({ id }) => id),
              msg(str`All ${formatNumber(games.length)} games`),
            )
          : nothing
      }
      ${rows}
    </fieldset>
  `;
}
