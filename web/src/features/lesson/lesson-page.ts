import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { squaresOf, type Square } from '../../core/chess/square';
import { Hand } from '../../domain/game/move-builder';
import { createGame } from '../../platform/net/games';
import { watch } from '../../platform/state/watch';
import '../../widgets/play-area/game-board';
import '../../widgets/play-area/call-log';
import { tally } from '../../widgets/play-area/tally';
import { LightElement } from '../../platform/ui/element';
import { Submission } from '../../platform/ui/form-submission';
import { setTitle } from '../../platform/ui/title';
import { Lesson } from './lesson';
import { STEPS } from './steps';
import '../../widgets/play-area/moderator-panel.css';
import '../../widgets/play-area/layout.css';
import './lesson.css';

@customElement('hb-lesson-page')
export class LessonPage extends LightElement {
  private readonly lesson = new Lesson();
  private readonly hand = new Hand(this.lesson, () => true);

  private readonly starting = new Submission(this, async () => {
    const { id } = await createGame({ mode: 'blind', color: 'w', opponent: 'casual' });
    router.go(`/g/${id}`);
  });

  constructor() {
    super();
    watch(this, () => this.lesson);
    watch(this, () => this.hand);
    setTitle('Learn blind chess');
  }

  protected override render(): TemplateResult {
    const { frame, step, calls } = this.lesson;
    const { selected, hints } = this.hand;
    return html`
      <h1 class="unseen">Learn blind chess</h1>
      ${this.coach()}
      <hb-game-board
        gameId="lesson"
        .frame=${frame}
        .diagram=${{ board: step.board, lastMove: squaresOf(step.lastMove), inCheck: null }}
        .marks=${{ selected, hints, touched: frame.touched !== null }}
        .interactive=${!step.isOpen}
        @square-pick=${({ detail }: CustomEvent<Square>) => this.hand.pick(detail)}
        @square-cancel=${() => this.hand.release()}
      ></hb-game-board>
      ${tally(frame)}
      <section class="moderator card" aria-label="Moderator">
        <header><h2 class="eyebrow">Moderator</h2></header>
        <hb-call-log .calls=${calls}></hb-call-log>
      </section>
    `;
  }

  private coach(): TemplateResult {
    const { step, number, notice } = this.lesson;
    const problem = notice || this.starting.problem;
    return html`
      <section class="coach card">
        <div aria-live="polite">
          <p class="eyebrow">Step ${number} of ${STEPS.length}</p>
          <h2>${step.title}</h2>
          <p>${step.text}</p>
        </div>
        <div class="coach-action">
          ${problem && html`<p class="problem" role="alert">${problem}</p>`} ${this.action()}
        </div>
      </section>
    `;
  }

  private action(): unknown {
    const { move, onward } = this.lesson.step;
    if (move) return nothing;
    if (onward) {
      return html`<button class="button primary" @click=${() => this.lesson.advance()}>
        ${onward}
      </button>`;
    }
    return html`
      <form @submit=${this.starting.submit}>
        <button class="button primary" aria-disabled=${this.starting.busy}>
          Play the Casual bot
        </button>
      </form>
    `;
  }
}
