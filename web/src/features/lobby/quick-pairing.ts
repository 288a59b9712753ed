import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { parseTimeControl } from '../../domain/game/clock';
import { prepareToSummon } from '../../domain/inbox/summons';
import { modeChoice } from '../../widgets/game-options/mode-choice';
import { DEFAULT_RULES, rulesFor } from '../../domain/game/rulesets';
import '../../widgets/game-options/absence-rule';
import { rulesChoice } from '../../widgets/game-options/rules-choice';
import '../../widgets/game-options/clock-choice';
import { identity } from '../../platform/net/identity';
import { seekOpponent } from '../../platform/net/players';
import { signInAddress } from '../../platform/router/way-back';
import type { Mode } from '../../core/protocol/frames';
import { LightElement } from '../../platform/ui/element';
import { segments } from '../../platform/ui/segments';
import { FormSubmission } from '../../platform/ui/form-submission';

@customElement('hb-quick-pairing')
export class QuickPairing extends LightElement {
  @state() private mode: Mode = 'blind';
  @state() private rules = DEFAULT_RULES;
  @state() private clock = '10+5';
  @state() private rated = false;

  private readonly seeking = new FormSubmission(this, async () => {
    prepareToSummon();
    const { id } = await seekOpponent({
      mode: this.mode,
      rules: rulesFor(this.mode, this.rules),
      clock: parseTimeControl(this.clock) ?? undefined,
      rated: this.rated,
    });
    router.go(`/g/${id}`);
  });

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.seeking;
    return html`
      <form class="card quick-pairing" @submit=${submit}>
        <h2>${msg('Quick pairing')}</h2>
        ${modeChoice(this.mode, (mode) => (this.mode = mode))}
        ${rulesChoice(this.mode, this.rules, (rules) => (this.rules = rules))}
        <hb-clock-choice
          .clock=${this.clock}
          @clock-change=${({ detail }: CustomEvent<string>) => (this.clock = detail)}
        ></hb-clock-choice>
        <p class="muted">
          <hb-absence-rule .clock=${parseTimeControl(this.clock)}></hb-absence-rule>
        </p>
        ${stakesChoice(this.rated, (rated) => (this.rated = rated))}
        <button class="button primary stays-in-view" aria-disabled=${busy}>
          ${msg('Find an opponent')}
        </button>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      </form>
    `;
  }
}

function stakesChoice(rated: boolean, choose: (rated: boolean) => void): TemplateResult {
  if (!identity.username) {
    return html`<p class="muted">
      ${msg(html`<a href=${signInAddress()}>Sign in</a> to play rated games.`)}
    </p>`;
  }
  return segments({
    legend: msg('Stakes'),
    options: [
      ['friendly', msg('Unrated')],
      ['rated', msg('Rated')],
    ],
    chosen: rated ? 'rated' : 'friendly',
    choose: (stakes) => choose(stakes === 'rated'),
  });
}
