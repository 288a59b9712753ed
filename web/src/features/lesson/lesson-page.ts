import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { squaresOf, type Square } from '../../core/chess/square';
import { MoveBuilder } from '../../domain/game/move-builder';
import { recap } from '../../domain/moderator/recap';
import { createServerGame } from '../../platform/net/games';
import { watch } from '../../platform/state/watch';
import '../../widgets/play-area/game-board';
import '../../widgets/play-area/call-log';
import { FocusKeeper } from '../../widgets/play-area/focus-keeper';
import { tally } from '../../widgets/play-area/tally';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { setTitle } from '../../platform/ui/title';
import { Lesson } from './lesson';
import { STEPS } from './steps';
import '../../widgets/play-area/moderator-panel.css';
import '../../widgets/play-area/layout.css';
import './lesson.css';

@customElement('hb-lesson-page')
export class LessonPage extends LightElement {
  private readonly lesson = new Lesson();
  private readonly moveBuilder = new MoveBuilder(this.lesson, () => true);

  private readonly starting = new FormSubmission(this, async () => {
    const { id } = await createServerGame({ mode: 'blind', color: 'w', opponent: 'casual' });
    router.go(`/g/${id}`);
  });

  constructor() {
    super();
    watch(this, () => this.lesson);
    watch(this, () => this.moveBuilder);
    new FocusKeeper(this, () =>
      this.querySelector(this.lesson.step.move ? 'hb-board' : '.lesson-step button'),
    );
    setTitle(msg('Learn blind chess'));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add('one-screen', 'play-area');
  }

  protected override render(): TemplateResult {
    const { frame, step, calls } = this.lesson;
    const { selected, hints } = this.moveBuilder;
    return html`
      <h1 class="visually-hidden">${msg('Learn blind chess')}</h1>
      ${this.stepCard()}
      <hb-game-board
        gameId="lesson"
        .frame=${frame}
        .diagram=${{ board: step.board, lastMove: squaresOf(step.lastMove), inCheck: null }}
        .marks=${{ selected, hints, touched: frame.touched !== null }}
        .interactive=${!step.showsBothSides}
        .dragRules=${this.moveBuilder}
        @square-pick=${({ detail }: CustomEvent<Square>) => this.moveBuilder.pick(detail)}
        @square-cancel=${() => this.moveBuilder.deselect()}
      ></hb-game-board>
      ${tally(frame)}
      <section class="moderator card" aria-label=${msg('Moderator')}>
        <header><h2 class="small-heading">${msg('Moderator')}</h2></header>
        <hb-call-log .calls=${calls}></hb-call-log>
      </section>
    `;
  }

  private stepCard(): TemplateResult {
    const { step, number, notice, newCalls } = this.lesson;
    const problem = notice || this.starting.problem;
    return html`
      <section class="lesson-step card">
        <div class="lesson-words" aria-live="polite">
          <p class="visually-hidden">${recap(newCalls)}</p>
          <h2>${step.title}</h2>
          <p class="lesson-text">
            <span>${step.text}</span>
            ${STEPS.map(({ text }) => html`<span class="room-for" data-text=${text}></span>`)}
          </p>
        </div>
        <div class="lesson-step-action">
          ${
            problem
              ? html`<p class="problem" role="alert">${problem}</p>`
              : html`<p class="small-heading">${msg(str`Step ${number} of ${STEPS.length}`)}</p>`
          }
          ${this.action()}
        </div>
      </section>
    `;
  }

  private action(): unknown {
    const { move, buttonLabel } = this.lesson.step;
    if (move) return nothing;
    if (buttonLabel) {
      return html`<button class="button primary" @click=${() => this.lesson.advance()}>
        ${buttonLabel}
      </button>`;
    }
    return html`
      <form @submit=${this.starting.submit}>
        <button class="button primary" aria-disabled=${this.starting.busy}>
          ${msg('Play the Casual bot')}
        </button>
      </form>
    `;
  }
}
