import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { COLOR_NAMES, TYPE_NAMES } from '../../../core/chess/piece';
import { writePlacement, type Placement } from '../../../core/chess/placement';
import type { Square } from '../../../core/chess/square';
import { formatList } from '../../../core/language/format';
import { checkPhrase } from '../../../domain/moderator/phrases';
import { LightElement } from '../../../platform/ui/element';
import { setTitle } from '../../../platform/ui/title';
import '../../../widgets/board/board';
import { FocusKeeper } from '../../../widgets/play-area/focus-keeper';
import * as parts from '../../../widgets/practice/parts';
import { overlay, type Stroke } from '../../../widgets/viewer/overlay';
import { whatDoesItProve, whereIsTheKing, type Deduction } from './deductions';
import { DEDUCTIONS } from './names';

const MAKERS = { king: whereIsTheKing, refusal: whatDoesItProve };

/** Endless questions that are answered by marking squares. */
@customElement('hb-deduction-page')
export class DeductionPage extends LightElement {
  @property() name: keyof typeof MAKERS = 'king';
  @state() private question!: Deduction;
  @state() private marked: readonly Square[] = [];
  @state() private isChecked = false;
  @state() private inARow = 0;

  constructor() {
    super();
    new FocusKeeper(this, () => this.querySelector('.task .button'));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add(...parts.PRACTICE_PAGE, 'with-notes', 'without-tray');
    setTitle(DEDUCTIONS[this.name].title);
    this.next();
  }

  protected override render(): TemplateResult {
    const { question, marked, isChecked } = this;
    const { own, move, before } = question;
    const tried: Stroke[] = before ? [] : [{ brush: 'attempt', ...move }];
    const kings = (before?.squares ?? []).map((at) => [at, { color: 'b', type: 'k' }] as const);
    const phantoms: Placement = new Map(kings);
    return html`
      <h1 class="visually-hidden">${DEDUCTIONS[this.name].title}</h1>
      ${this.card()}
      <hb-board
        .interactive=${!isChecked}
        .diagram=${{ board: writePlacement(own), lastMove: before ? move : null, inCheck: null }}
        .phantomPieces=${phantoms}
        .marks=${{ chosen: marked }}
        @square-pick=${({ detail }: CustomEvent<Square>) => this.toggle(detail)}
      ></hb-board>
      <div class="over-board">${overlay('w', [...tried, ...(isChecked ? this.rings() : [])])}</div>
      ${parts.practiceNotes(msg('What you know'), html`<p>${isChecked ? proofOf(question) : factsOf(question)}</p>`)}
    `;
  }

  private card(): TemplateResult {
    const { isChecked, inARow, isRight, question } = this;
    const asked = msg(
      str`Mark every square that the ${TYPE_NAMES[question.sought]} can be on now.`,
    );
    const [right, wrong] = [
      msg('Those are all, and no others.'),
      msg('Green is right, red is impossible, and blue is one that you missed.'),
    ];
    const [headline, said] = isRight ? [msg('Exactly'), right] : [msg('Not quite'), wrong];
    return parts.taskCard({
      title: isChecked ? headline : DEDUCTIONS[this.name].title,
      text: isChecked ? said : asked,
      roomFor: [asked, right, wrong],
      tone: isChecked && !isRight ? 'warn' : undefined,
      status: msg(str`Streak: ${inARow}`),
      // The two buttons differ in place, so that a double click cannot skip the answer.
      actions: html`<button class="button" ?disabled=${!isChecked} @click=${this.next}>
          ${msg('Next')}
        </button>
        <button
          class="button primary"
          ?disabled=${isChecked || this.marked.length === 0}
          @click=${this.check}
        >
          ${msg('Check my answer')}
        </button>`,
    });
  }

  private get isRight(): boolean {
    const { answer } = this.question;
    return answer.length === this.marked.length && answer.every((at) => this.marked.includes(at));
  }

  private rings(): Stroke[] {
    const { marked, question } = this;
    return [...new Set([...marked, ...question.answer])].map((from) => {
      const ifPossible = marked.includes(from) ? 'G' : 'B';
      return { brush: question.answer.includes(from) ? ifPossible : 'R', from };
    });
  }

  private toggle(square: Square): void {
    const others = this.marked.filter((at) => at !== square);
    const isNew = others.length === this.marked.length && !this.question.own.has(square);
    this.marked = isNew ? [...others, square] : others;
  }

  private readonly check = async (): Promise<void> => {
    this.isChecked = true;
    this.inARow = this.isRight ? this.inARow + 1 : 0;
    await this.updateComplete;
    this.querySelector<HTMLElement>('.task .button')?.focus();
  };

  private readonly next = (): void => {
    [this.question, this.marked, this.isChecked] = [MAKERS[this.name](Math.random), [], false];
  };
}

function factsOf({ move, before, sought }: Deduction): string {
  const { from, to } = move;
  if (before) {
    const squares = formatList([...before.squares].sort(), 'disjunction');
    const call = before.check
      ? checkPhrase(COLOR_NAMES.b, [before.check])
      : msg('No check was called');
    return msg(
      str`Black’s lone king was on ${squares}. You moved from ${from} to ${to}. ${call}. Then Black moved, and captured nothing.`,
    );
  }
  const refusal = msg(str`You are not in check. You tried ${from} to ${to}, and it was refused.`);
  const left =
    sought === 'k'
      ? msg('Black has only the king.')
      : msg(str`Black has the king and one ${TYPE_NAMES[sought]}.`);
  return `${left} ${refusal}`;
}

function proofOf({ own, move, before, sought, answer }: Deduction): string {
  const squares = msg(str`It can be on ${formatList([...answer].sort(), 'disjunction')}.`);
  if (before) {
    return `${squares} ${msg('First drop the squares that would have brought another call. From the rest the king must step, and never into check.')}`;
  }
  if (sought !== 'k') {
    return `${squares} ${msg('It either stands in the way, or pins your piece to your king. It cannot be giving check.')}`;
  }
  const why =
    own.get(move.from)?.type === 'k'
      ? msg('Kings may not stand side by side. And Black’s king is not in check on your turn.')
      : msg('A pawn is blocked by whatever stands before it, and goes aslant only to capture.');
  return `${squares} ${why}`;
}
