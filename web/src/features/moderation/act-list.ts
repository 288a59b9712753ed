import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { RecordedAct, RecordedActs } from '../../core/protocol/moderation';
import type { AsyncResource } from '../../platform/net/async-resource';
import { formatMoment } from '../../platform/ui/dates';
import { ACTIONS, personLink } from './wording';

/** The record of who did what. Loading it again adds the next page. */
export function actList({ value, problem, load }: AsyncResource<RecordedActs>): TemplateResult {
  const more = html`<button class="button" @click=${load}>
    ${problem ? msg('Try again') : msg('Show older')}
  </button>`;
  const none = html`<p class="card muted entry">
    ${value ? msg('Nothing has been done yet.') : msg('Looking…')}
  </p>`;
  return html`
    <section aria-label=${msg('Record')}>
      <h2 class="small-heading">${msg('Record')}</h2>
      ${
        value?.acts.length
          ? html`<ul class="card entries">
              ${value.acts.map(row)}
            </ul>`
          : none
      }
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      ${(problem || value?.next) && more}
    </section>
  `;
}

function row(act: RecordedAct): TemplateResult {
  const { at, moderator, action, player, game, formerName, note } = act;
  return html`
    <li class="entry act">
      <p>
        <b>${ACTIONS[action].done}</b> ·
        ${player ? personLink(player) : html`<a href="/g/${game}">${msg('Open the game')}</a>`}
        ${formerName && html`<span class="muted">${msg(str`(was ${formerName})`)}</span>`}
      </p>
      ${note && html`<p class="remark">${note}</p>`}
      <p class="muted">
        ${moderator ? personLink(moderator) : msg('The operator')} · ${formatMoment(at)}
      </p>
    </li>
  `;
}
