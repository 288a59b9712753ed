import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { declineChallenge } from '../../platform/net/challenges';
import { joinGame } from '../../platform/net/games';
import { router } from '../../platform/router/router';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import './inbox.css';

type Answer = 'accept' | 'decline' | 'block';

/** The buttons that answer a challenge. */
@customElement('hb-challenge-answers')
export class ChallengeAnswers extends LightElement {
  @property() gameId = '';
  /** A callback, not an event, because the challenge may be off the page by then. */
  @property({ attribute: false }) onAccepted = (): void => router.go(`/g/${this.gameId}`);
  private answer: Answer = 'accept';

  private readonly answering = new FormSubmission(this, async () => {
    if (this.answer !== 'accept') return declineChallenge(this.gameId, this.answer === 'block');
    await joinGame(this.gameId);
    this.onAccepted();
  });

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.answering;
    const button = (answer: Answer, look: string, label: string) =>
      html`<button class=${look} aria-disabled=${busy} @click=${() => (this.answer = answer)}>
        ${label}
      </button>`;
    return html`<form class="answers" @submit=${submit}>
      ${button('accept', 'button primary', msg('Accept', { id: 'accept-challenge' }))}
      ${button('decline', 'button', msg('Decline', { id: 'decline-challenge' }))}
      ${button('block', 'link-button', msg('Block'))}
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    </form>`;
  }
}
