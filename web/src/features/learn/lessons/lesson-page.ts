import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { ANY } from '../../../core/protocol/coach';
import { MoveBuilder } from '../../../domain/game/move-builder';
import { createServerGame } from '../../../platform/net/games';
import { router } from '../../../platform/router/router';
import { site } from '../../../platform/router/site';
import { watch } from '../../../platform/state/watch';
import { LightElement } from '../../../platform/ui/element';
import { FormSubmission } from '../../../platform/ui/form-submission';
import { setTitle } from '../../../platform/ui/title';
import { FocusKeeper } from '../../../widgets/play-area/focus-keeper';
import { tally } from '../../../widgets/play-area/tally';
import * as parts from '../../../widgets/practice/parts';
import { Lesson } from './lesson';
import { SCRIPTS, type LessonName } from './scripts';

@customElement('hb-lesson-page')
export class LessonPage extends LightElement {
  @property() name: LessonName = 'basics';
  private lesson!: Lesson;
  private builder!: MoveBuilder;

  private readonly starting = new FormSubmission(this, async () => {
    const { rules } = this.lesson.script;
    const terms = rules === 'fog' ? { mode: rules } : { mode: 'blind' as const, rules };
    const { id } = await createServerGame({ ...terms, color: 'w', opponent: 'casual' });
    router.go(`/g/${id}`);
  });

  constructor() {
    super();
    watch(this, () => this.lesson);
    watch(this, () => this.builder);
    new FocusKeeper(this, () =>
      this.querySelector(this.querySelector('.task .button') ? '.task .button' : 'hb-board'),
    );
  }

  override connectedCallback(): void {
    this.lesson = new Lesson(SCRIPTS[this.name]);
    this.builder = new MoveBuilder(this.lesson, () => true);
    super.connectedCallback();
    this.classList.add(...parts.PRACTICE_PAGE);
    setTitle(this.lesson.script.title);
  }

  protected override render(): TemplateResult {
    const { lesson, builder } = this;
    const { frame, step, script, number } = lesson;
    const phantomsOf = script.hasPhantoms ? undefined : '';
    return html`
      <h1 class="visually-hidden">${script.title}</h1>
      ${parts.taskCard({
        title: step.title,
        text: step.text,
        roomFor: script.steps.map(({ text }) => text),
        heard: lesson.newCalls,
        status: this.isOver ? '' : msg(str`Step ${number} of ${script.steps.length}`),
        problem: lesson.notice || this.starting.problem,
        actions: this.actions(),
      })}
      ${parts.practiceBoard({ game: lesson, frame, builder, interactive: !step.showsBothSides, phantomsOf })}
      ${tally(frame)} ${parts.practiceLog(lesson.calls)}
    `;
  }

  private get isOver(): boolean {
    return this.lesson.number === this.lesson.script.steps.length;
  }

  private actions(): unknown {
    const { step, advance, script } = this.lesson;
    const label = step.move === ANY ? msg('Any?') : step.buttonLabel;
    if (!this.isOver) return label ? parts.taskButton(label, advance, 'primary') : nothing;
    const names = Object.keys(SCRIPTS);
    const next = names[names.indexOf(this.name) + 1];
    const play = html`<form @submit=${this.starting.submit}>
      <button class="button primary" aria-disabled=${this.starting.busy}>
        ${msg('Play the Casual bot')}
      </button>
    </form>`;
    return html`
      <a class="button" href=${next ? `/learn/${next}` : '/learn'}>
        ${next ? msg('Next lesson') : msg('All lessons')}
      </a>
      ${site.hasFog || script.rules !== 'fog' ? play : nothing}
    `;
  }
}
