import { html, nothing, type TemplateResult } from 'lit';
import { segments } from '../../../platform/ui/segments';
import type { Study } from '../model/review-model';
import { attemptsIn, witnessed, type Sight, type Utterance } from '../model/position-calls';
import './calls-panel.css';

const SIGHTS = [
  ['w', 'White'],
  ['whole', 'Whole'],
  ['b', 'Black'],
] as const;

const EARLIER_PLIES_SHOWN = 12;

/** The choice of whose eyes to watch through, and what the moderator said at this point. */
export function hearing(study: Study, sight: Sight, choose: (sight: Sight) => void): unknown {
  const played = study.wasPlayed(study.node);
  const ply = study.playedPly;
  const moment = played ? witnessed(study.moments[ply], sight) : [];
  const earlier = study.moments
    .slice(Math.max(ply - EARLIER_PLIES_SHOWN, 0), played ? ply : ply + 1)
    .flatMap((each) => witnessed(each, sight))
    .map(({ said }) => html`<li class="earlier">${said.text}</li>`);
  const attempts = attemptsIn(moment);
  const lines = moment.map((call) => line(call, attempts.indexOf(call) + 1));
  const silence = played ? 'Nothing has been said yet.' : 'The game went another way here.';
  return html`
    ${segments({ legend: 'Seen as', options: SIGHTS, chosen: sight, choose })}
    <section class="hearing card" aria-label="The moderator said">
      <header>
        <h2 class="eyebrow">Moderator</h2>
        ${nextAttempt(study, sight)}
      </header>
      <div class="heard">
        <ol>
          ${earlier}${lines.length > 0 ? lines : html`<li>${silence}</li>`}
        </ol>
      </div>
    </section>
  `;
}

/** `number` is that of the attempt on the board, or 0. */
function line({ said, from, to, audience }: Utterance, number: number): TemplateResult {
  const tried = from && (to ? `Tried ${from}–${to}` : `Touched ${from}`);
  const unheard = audience === 'both' ? '' : ', unheard by the other side';
  return html`
    <li data-kind=${said.kind}>
      ${number > 0 ? html`<span class="attempt-number">${number}</span>` : nothing}
      <p>${said.text} ${tried && html`<small>${tried}${unheard}</small>`}</p>
    </li>
  `;
}

function nextAttempt(study: Study, sight: Sight): unknown {
  const plies = study.moments.flatMap((moment, ply) =>
    witnessed(moment, sight).some(({ said }) => said.kind === 'attempt') ? ply : [],
  );
  if (plies.length === 0) return nothing;
  const visit = () => study.goToNextOf(plies);
  return html`<button class="link-button" @click=${visit}>Next attempt</button>`;
}
