import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { actionsFor, answersFor, type AvailableAction } from '../../domain/game/actions';
import type { Frame } from '../../core/protocol/frames';
import { site } from '../../platform/router/site';
import { LightElement } from '../../platform/ui/element';
import './tournament-link';
import './actions.css';

interface Button {
  readonly label: string;
  readonly look?: 'primary' | 'danger';
  readonly press?: () => void;
}

/**
 * The buttons for draws, resigning and rematches, and the links shown after a game.
 *
 * @fires game-action - With the command's type.
 */
@customElement('hb-actions')
export class Actions extends LightElement {
  @property() gameId = '';
  @property({ attribute: false }) frame!: Frame;
  @state() private confirming = false;

  protected override willUpdate(): void {
    if (this.frame.status !== 'active') this.confirming = false;
  }

  protected override render(): TemplateResult {
    const answers = answersFor(this.frame).map((answer) => this.buttonFor(answer));
    return html`
      <div class="own-actions">${this.buttons().map(button)}${this.links()}</div>
      <div class="offer-answers">${answers.map(button)}</div>
      <div class="further-actions">${this.studyLink()}</div>
    `;
  }

  private buttons(): Button[] {
    if (!this.confirming)
      return actionsFor(this.frame).map((available) => this.buttonFor(available));
    return [
      {
        label: msg('Yes, resign'),
        look: 'danger',
        press: () => this.emit('game-action', 'resign'),
      },
      { label: msg('Keep playing'), press: () => (this.confirming = false) },
    ];
  }

  private buttonFor({ label, action, highlighted }: AvailableAction): Button {
    if (action === 'resign') return { label, press: () => (this.confirming = true) };
    const press = action && (() => this.emit('game-action', action));
    return { label, press, look: highlighted ? 'primary' : undefined };
  }

  private studyLink(): unknown {
    const { status, you, seats } = this.frame;
    if (status !== 'finished' || !you || seats.w?.bot || seats.b?.bot || !site.hasStudies)
      return nothing;
    return html`<a class="button" href="/review/${this.gameId}/together"
      >${msg('Go over it together')}</a
    >`;
  }

  private links(): unknown {
    const { status, rematch, tournament } = this.frame;
    const toTournament =
      tournament &&
      html`<hb-tournament-link
        .tournamentId=${tournament.id}
        .gameId=${this.gameId}
      ></hb-tournament-link>`;
    if (status === 'aborted')
      return toTournament ?? html`<a class="button primary" href="/">${msg('New game')}</a>`;
    if (status !== 'finished') return nothing;
    return html`
      ${rematch.game && html`<a class="button" href="/g/${rematch.game}">${msg('To rematch')}</a>`}
      ${toTournament ?? html`<a class="button" href="/">${msg('New game')}</a>`}
      <a class="button primary" href="/review/${this.gameId}">${msg('Review')}</a>
    `;
  }
}

/** All buttons share one template, so that focus is kept when a button's meaning changes. */
function button({ label, look, press }: Button): TemplateResult {
  // Ignore the second click of a double click, which would hit the button that replaced this one.
  const click = ({ detail: clicks }: MouseEvent) => {
    if (clicks < 2) press?.();
  };
  return html`<button class="button ${look}" aria-disabled=${!press} @click=${click}>
    ${label}
  </button>`;
}
