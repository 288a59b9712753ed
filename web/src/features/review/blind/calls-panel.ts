import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { segments } from '../../../platform/ui/segments';
import type { ReviewModel } from '../model/review-model';
import {
  attemptsIn,
  callsVisibleTo,
  type Viewpoint,
  type LabelledCall,
} from '../model/position-calls';
import './calls-panel.css';

const VIEWPOINTS = [
  ['w', msg('White')],
  ['whole', msg('Whole')],
  ['b', msg('Black')],
] as const;

const EARLIER_PLIES_SHOWN = 12;

export function viewpointSwitch(
  viewpoint: Viewpoint,
  choose: (viewpoint: Viewpoint) => void,
): TemplateResult {
  return segments({ legend: msg('Seen as'), options: VIEWPOINTS, chosen: viewpoint, choose });
}

/** The moderator's calls up to the current position. */
export function callsPanel(model: ReviewModel, viewpoint: Viewpoint): unknown {
  const played = model.wasPlayed(model.node);
  const ply = model.playedPly;
  const positionCalls = played ? callsVisibleTo(model.callsByPosition[ply], viewpoint) : [];
  const earlier = model.callsByPosition
    .slice(Math.max(ply - EARLIER_PLIES_SHOWN, 0), played ? ply : ply + 1)
    .flatMap((each) => callsVisibleTo(each, viewpoint))
    .map(({ label }) => html`<li class="earlier">${label.text}</li>`);
  const attempts = attemptsIn(positionCalls);
  const lines = positionCalls.map((call) => line(call, attempts.indexOf(call) + 1));
  const emptyText = played
    ? msg('Nothing has been said yet.')
    : msg('The game went another way here.');
  return html`
    <section class="calls-panel card" aria-label=${msg('The moderator said')}>
      <header>
        <h2 class="small-heading">${msg('Moderator')}</h2>
        ${nextAttempt(model, viewpoint)}
      </header>
      <div class="calls-panel-list">
        <ol>
          ${earlier}${lines.length > 0 ? lines : html`<li>${emptyText}</li>`}
        </ol>
      </div>
    </section>
  `;
}

/** `number` matches the label on the try's arrow on the board, and is 0 if there is no arrow. */
function line({ label, from, to, audience }: LabelledCall, number: number): TemplateResult {
  const tried = from && (to ? msg(str`Tried ${from}–${to}`) : msg(str`Touched ${from}`));
  const note = tried && audience !== 'both' ? msg(str`${tried}, unheard by the other side`) : tried;
  return html`
    <li data-kind=${label.kind}>
      ${number > 0 ? html`<span class="attempt-number">${number}</span>` : nothing}
      <p>${label.text} ${note && html`<small>${note}</small>`}</p>
    </li>
  `;
}

function nextAttempt(model: ReviewModel, viewpoint: Viewpoint): unknown {
  const plies = model.callsByPosition.flatMap((positionCalls, ply) =>
    callsVisibleTo(positionCalls, viewpoint).some(({ label }) => label.kind === 'attempt')
      ? ply
      : [],
  );
  if (plies.length === 0) return nothing;
  const visit = () => model.goToNextOf(plies);
  return html`<button class="link-button" @click=${visit}>${msg('Next attempt')}</button>`;
}
