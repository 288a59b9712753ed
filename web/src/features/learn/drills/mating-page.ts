import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { MatingDrill } from '../../../core/protocol/coach';
import type { Frame } from '../../../core/protocol/frames';
import { MoveBuilder } from '../../../domain/game/move-builder';
import { watch } from '../../../platform/state/watch';
import { LightElement } from '../../../platform/ui/element';
import { message, retryButton } from '../../../platform/ui/message';
import { setTitle } from '../../../platform/ui/title';
import { FocusKeeper } from '../../../widgets/play-area/focus-keeper';
import { planStrokes } from '../../../widgets/practice/advice';
import * as parts from '../../../widgets/practice/parts';
import { Mating } from './mating';
import { ENDINGS } from './names';

const TEXTS = {
  start: msg(
    'The phantom is where the king begins. A refused try costs nothing. Mate within 50 moves.',
  ),
  hint: msg('The arrow is the coach’s try. The rings are all the squares that the king can be on.'),
  demonstration: msg('The coach plays on from here. Like you, it cannot see the king.'),
  withinPar: msg('That is as quick as the coach usually is.'),
  overPar: msg('The coach is usually quicker. Start again, and press “Show me” to see how.'),
  helped: msg('Now try one without help.'),
  stalemate: msg('The king had no move. Leave it one, on every square that it may be on.'),
  taken: msg('The king took a piece. Keep each one guarded, or out of its reach.'),
  slow: msg('It took too long, or went round in circles. Make the king’s box smaller.'),
};

@customElement('hb-mating-page')
export class MatingPage extends LightElement {
  @property() ending: MatingDrill['ending'] = 'rook';
  @state() private mating!: Mating;
  private builder!: MoveBuilder;

  constructor() {
    super();
    watch(this, () => this.mating);
    watch(this, () => this.builder);
    new FocusKeeper(this, () => this.querySelector('.task .button'));
  }

  override connectedCallback(): void {
    this.start();
    super.connectedCallback();
    setTitle(ENDINGS[this.ending].title);
    this.whileConnected.addEventListener('abort', () => this.mating.stop());
  }

  protected override willUpdate(): void {
    for (const name of parts.PRACTICE_PAGE)
      this.classList.toggle(name, !!this.mating.practice.frame);
  }

  protected override render(): TemplateResult {
    const { mating, builder } = this;
    const { practice, hint } = mating;
    const { frame, notice } = practice;
    if (!frame) {
      return notice
        ? message(
            msg('The drill did not load'),
            notice,
            retryButton(() => void mating.begin()),
          )
        : message(msg('Setting out the pieces…'), msg('It appears in a moment.'));
    }
    const interactive = frame.status === 'active' && !mating.isDemonstrating;
    const rings = (hint?.kingSquares ?? []).map((from) => ({ brush: 'B', from }));
    const strokes = [...rings, ...planStrokes(hint?.tries.slice(0, 1) ?? [])];
    return html`
      <h1 class="visually-hidden">${ENDINGS[this.ending].title}</h1>
      ${this.card(frame)}
      ${keyed(mating, parts.practiceBoard({ game: practice, frame, builder, interactive, strokes }))}
      ${parts.practiceLog(practice.calls)}
    `;
  }

  private card(frame: Frame): TemplateResult {
    const { moves, par, practice } = this.mating;
    const [title, text] = this.words(frame);
    return parts.taskCard({
      title,
      text,
      roomFor: Object.values(TEXTS),
      tone: frame.result === '1/2-1/2' ? 'warn' : undefined,
      heard: practice.newCalls,
      status: msg(str`Moves: ${moves} · Par: ${par ?? '…'}`),
      problem: practice.notice,
      actions: this.actions(frame),
    });
  }

  private words({ result, reason }: Frame): [title: string, text: string] {
    const { moves, par = 0, wasHelped, isDemonstrating, hint } = this.mating;
    if (result === '1-0') {
      const unhelped = moves <= par ? TEXTS.withinPar : TEXTS.overPar;
      return [msg('Checkmate'), wasHelped ? TEXTS.helped : unhelped];
    }
    if (reason === 'stalemate') return [msg('Stalemate'), TEXTS.stalemate];
    if (result) return [msg('Draw'), reason === 'insufficient' ? TEXTS.taken : TEXTS.slow];
    const text = hint ? TEXTS.hint : TEXTS.start;
    return [ENDINGS[this.ending].title, isDemonstrating ? TEXTS.demonstration : text];
  }

  private actions({ result }: Frame): unknown {
    const { drill, isDemonstrating, isAsking, wasHelped, stop, showHint, demonstrate } =
      this.mating;
    if (result) {
      return [
        parts.taskButton(msg('Start again'), () => this.start(drill.seed)),
        parts.taskButton(msg('Another'), () => this.start(), 'primary'),
      ];
    }
    if (isDemonstrating) return parts.taskButton(msg('Stop'), stop);
    return html`
      <button class="button" aria-disabled=${isAsking && wasHelped} @click=${showHint}>
        ${msg('Hint')}
      </button>
      ${parts.taskButton(msg('Show me'), demonstrate)}
    `;
  }

  private start(seed = Math.floor(Math.random() * 2 ** 31)): void {
    this.mating = new Mating({ ending: this.ending, seed });
    this.builder = new MoveBuilder(this.mating.practice, () => true);
    void this.mating.begin();
  }
}
