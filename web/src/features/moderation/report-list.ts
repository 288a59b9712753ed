import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { formatNumber } from '../../core/language/format';
import type { Report, Reports } from '../../core/protocol/moderation';
import { formatMoment } from '../../platform/ui/dates';
import { REASONS } from '../../widgets/report/reasons';
import { proposalButtons, sanctionsFor, type Proposal, type Propose } from './proposals';
import { personLink, standingOf } from './wording';
import '../../widgets/report/report.css';

export function reportList({ reports, total }: Reports, propose: Propose): TemplateResult {
  const rows = repeat(
    reports,
    ({ id }) => id,
    (report) => row(report, propose),
  );
  const rest = formatNumber(total - reports.length);
  return html`
    <section aria-label=${msg('Reports')}>
      <h2 class="small-heading">${msg('Reports')}</h2>
      ${
        total
          ? html`<ul class="card entries">
              ${rows}
            </ul>`
          : html`<p class="card muted entry">${msg('No reports are waiting.')}</p>`
      }
      ${total > reports.length ? html`<p class="muted">${msg(str`Newer reports, shown once these are settled: ${rest}`)}</p>` : nothing}
    </section>
  `;
}

function row(report: Report, propose: Propose): TemplateResult {
  const { at, player, reporter, reason, comment, game, quote } = report;
  return html`
    <li class="entry">
      <div class="moderation-row">
        <h3>${personLink(player)}</h3>
        <span class="muted">${standingOf(player)}</span>
      </div>
      <b>${REASONS[reason]}</b>
      ${quote && html`<blockquote class="quotation">${quote}</blockquote>`}
      ${comment && html`<p class="remark">${comment}</p>`}
      <p class="muted">
        ${msg(html`Reported by ${personLink(reporter)}`)} · ${formatMoment(at)}
        ${game && html`· <a href="/g/${game}">${msg('Open the game')}</a>`}
      </p>
      ${proposalButtons(answersTo(report), propose)}
    </li>
  `;
}

/** Annulling leaves the report open, unless the player has been banned already. */
function answersTo({ id, player, game }: Report): Proposal[] {
  const answers: Proposal[] = sanctionsFor(player).map((each) => ({ ...each, report: id }));
  if (game) answers.push({ action: 'annul', target: game });
  return [...answers, { action: 'dismiss', target: id }];
}
