import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Callbacks, GameNode } from '../../../domain/tree/model/contract';
import {
  moveLabel,
  moveNumberOf,
  moverOf,
  numberLabel,
  type MovetextItem,
} from '../../../domain/tree/model/lines';
import { meaningOf } from '../../../domain/tree/model/nags';
import { GameElement } from '../base/game-element';
import { faultOf, FAULTS, formatScore, qualityBadge, readEval } from '../base/verdict';
import type { Fault, Verdict } from '../base/verdict';
import { scoreSheet, type MoveListRow } from './score-sheet';
import './move-list.css';

/**
 * The moves with their variations, comments, NAGs and verdicts. It scrolls if given a height.
 *
 * @fires motif-move-click
 * @fires motif-move-menu - On a right click. Cancel it to keep the browser's own menu away.
 */
@customElement('hb-move-list')
export class MoveList extends GameElement {
  /** By node id. A move with none shows its `[%eval]`. */
  @property({ attribute: false }) verdicts?: ReadonlyMap<number, Verdict>;
  @property({ type: Number }) columns: 1 | 2 = 2;
  @state() private commentsHidden = false;

  constructor() {
    super();
    this.addEventListener('click', (click) => {
      const nodeId = nodeIdOf(click);
      if (nodeId !== null) this.chooseMove(nodeId);
    });
    this.addEventListener('contextmenu', (press) => {
      const nodeId = nodeIdOf(press);
      if (nodeId === null) return;
      const detail = { nodeId, x: press.clientX, y: press.clientY };
      if (!this.emitCancelable('motif-move-menu', detail)) press.preventDefault();
    });
  }

  protected override handlers(): Callbacks {
    return {
      onTree: this.redraw,
      onView: ({ commentsHidden }) => (this.commentsHidden = commentsHidden),
      // Move the highlight without a redraw, so that stepping stays fast in a long game.
      onCursor: () => this.markCurrent(),
    };
  }

  protected override render(): unknown {
    const { columns, commentsHidden } = this;
    const rows = scoreSheet(this.game?.getNodes() ?? [], { columns, commentsHidden });
    if (rows.length === 0) return html`<p class="no-moves">${msg('No moves yet.')}</p>`;
    return rows.map((row) => this.row(row));
  }

  protected override updated(): void {
    this.markCurrent();
  }

  private row(row: MoveListRow): unknown {
    if (row.kind === 'comment') return html`<p class="comment">${row.text}</p>`;
    if (row.kind === 'variation') {
      const steps = row.steps.map((step, index) => this.sideStep(step, row.steps[index - 1]));
      return html`<p class="variation">${steps}</p>`;
    }
    const [first] = row.nodes;
    if (!first) return nothing;
    return html`<div class="move-row" data-columns=${this.columns}>
      <span class="number">${this.columns === 1 ? numberLabel(first) : moveNumberOf(first)}</span>
      ${row.nodes.map((node) => this.mainMove(node))}
    </div>`;
  }

  private mainMove(node: GameNode): TemplateResult {
    const verdict = this.verdicts?.get(node.id);
    const fault = faultOf(verdict);
    const score = verdict?.shownAs ?? formatScore(verdict ?? readEval(node.commands?.eval));
    return html`<button
      class="san"
      type="button"
      tabindex="-1"
      title=${moveLabel(node)}
      data-node=${node.id}
      data-side=${moverOf(node)}
    >
      <span class="played">${annotated(node, fault)}</span>${qualityBadge(fault)}
      <span class="score">${score}</span>
    </button>`;
  }

  private sideStep(step: MovetextItem, previous: MovetextItem | undefined): unknown {
    if (step.kind !== 'move') return step.kind === 'open' ? ' (' : ') ';
    const { node, depth } = step;
    const fault = faultOf(this.verdicts?.get(node.id));
    const words = (text: string | null | undefined) =>
      text && !this.commentsHidden ? html` <span class="comment">${text}</span> ` : nothing;
    const runsOn = previous?.kind === 'move' && !previous.node.comment && moverOf(node) === 'b';
    const number = runsOn ? '' : `${numberLabel(node)} `;
    return html`${words(node.commentBefore)}<button
        class="san"
        type="button"
        tabindex="-1"
        data-node=${node.id}
        ?data-nested=${depth > 1}
      >
        ${number}${annotated(node, fault)}${qualityBadge(fault)}</button
      >${words(node.comment)}`;
  }

  private markCurrent(): void {
    const nodeId = this.game?.getCurrentNodeId();
    const current = this.querySelector<HTMLElement>(`[data-node="${nodeId ?? ''}"]`);
    const marked = this.querySelector('[aria-current]');
    if (current === marked) return;
    marked?.removeAttribute('aria-current');
    marked?.setAttribute('tabindex', '-1');
    current?.setAttribute('aria-current', 'step');
    current?.setAttribute('tabindex', '0');
    if (marked && marked === document.activeElement) current?.focus({ preventScroll: true });
    this.reveal(current);
  }

  /**
   * Scrolls only the list. `scrollIntoView` would scroll the page too, hiding the board on a phone.
   */
  private reveal(move: HTMLElement | null): void {
    const origin = this.getBoundingClientRect().top - this.scrollTop;
    const top = (move?.getBoundingClientRect().top ?? origin) - origin;
    const margin = this.clientHeight / 3;
    const lowest = top + (move?.offsetHeight ?? 0) + margin - this.clientHeight;
    this.scrollTop = Math.min(Math.max(this.scrollTop, lowest), top - margin);
  }
}

/** Leaves out a NAG that the fault's badge would repeat. */
function annotated({ san, nags }: GameNode, fault?: Fault): string {
  const symbols = (nags ?? []).map((nag) => (nag <= 6 ? '' : ' ') + meaningOf(nag).symbol);
  return [san, ...symbols.filter((symbol) => !fault || symbol !== FAULTS[fault].symbol)].join('');
}

function nodeIdOf({ target }: Event): number | null {
  const id = (target as Element).closest('[data-node]')?.getAttribute('data-node');
  return id ? Number(id) : null;
}
