import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Callbacks, Game, GameNode, Shapes } from '../../../domain/tree/model/contract';
import { branchOf, moveLabel } from '../../../domain/tree/model/lines';
import { FURTHER_NAGS, MOVE_NAGS, type NagMeaning } from '../../../domain/tree/model/nags';
import { iconButton } from '../../../platform/ui/icons';
import { GameElement } from '../base/game-element';
import { replaceText } from './replace-text';
import './context-menu.css';

/** In the viewport's coordinates. */
interface Point {
  readonly x: number;
  readonly y: number;
}

/** Edits any node: its comment, its NAGs and its place in the tree. Changes take effect at once. */
@customElement('hb-context-menu')
export class ContextMenu extends GameElement {
  /** The ids of moves that may not be deleted. */
  @property({ attribute: false }) kept: readonly number[] = [];
  @state() private subject: { readonly nodeId: number; readonly at?: Point } | null = null;
  @query('dialog') private dialog!: HTMLDialogElement | null;
  @query('textarea') private field!: HTMLTextAreaElement;

  /** Opens beside the point, or in the middle of the screen. */
  open(nodeId: number, at?: Point): void {
    this.subject = { nodeId, at };
  }

  readonly close = (): void => {
    this.dialog?.close();
    this.subject = null;
  };

  protected override handlers(): Callbacks {
    return { onTree: this.redraw };
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (this.hasUpdated && changed.has('game')) this.subject = null;
  }

  protected override render(): unknown {
    const { game, node } = this;
    if (!game || !node) return nothing;
    const comment = () => game.setComment(node.id, this.field.value);
    const dismiss = ({ target }: Event) => target === this.dialog && this.close();
    const nags = (meanings: readonly NagMeaning[]) =>
      html`<div class="nags">${meanings.map((each) => nagButton(game, node.id, each))}</div>`;

    return html`
      <dialog
        aria-label=${msg(str`Annotate ${moveLabel(node)}`)}
        @close=${this.close}
        @mousedown=${dismiss}
      >
        <div>
          <header>
            <h2>${moveLabel(node)}</h2>
            ${iconButton('close', msg('Close'), this.close)}
          </header>
          ${node.san ? nags(MOVE_NAGS) : nothing}
          <textarea
            class="input"
            rows="3"
            aria-label=${msg('Comment')}
            placeholder=${msg('Write a comment')}
            ?autofocus=${matchMedia('(pointer: fine)').matches}
            @input=${comment}
          ></textarea>
          <details>
            <summary>${msg('More symbols')}</summary>
            ${nags(FURTHER_NAGS)}
          </details>
          <footer>${this.actions(game, node)}</footer>
        </div>
      </dialog>
    `;
  }

  protected override updated(): void {
    const { dialog, node, subject } = this;
    if (!dialog) return;
    if (!dialog.open) this.field.value = '';
    replaceText(this.field, node?.comment ?? '');
    if (dialog.open) return;
    dialog.toggleAttribute('data-placed', Boolean(subject?.at));
    dialog.style.setProperty('--x', `${subject?.at?.x ?? 0}px`);
    dialog.style.setProperty('--y', `${subject?.at?.y ?? 0}px`);
    dialog.showModal();
  }

  private get node(): GameNode | undefined {
    const node = this.subject ? this.game?.getNodes()[this.subject.nodeId] : undefined;
    return node?.deleted ? undefined : node;
  }

  private actions(game: Game, node: GameNode): unknown[] {
    const { id, annotations } = node;
    const action = (label: string, act?: () => void) => {
      const press = () => {
        this.close();
        act?.();
      };
      return html`<button class="button ${act ? '' : 'primary'}" type="button" @click=${press}>
        ${label}
      </button>`;
    };
    const deletable = id !== 0 && !this.kept.includes(id);
    return [
      branchOf(game.getNodes(), id) && action(msg('Promote line'), () => game.promoteVariation(id)),
      deletable ? action(msg('Delete from here'), () => this.deleteFrom(game, node)) : nothing,
      annotations && action(msg('Clear arrows'), () => this.clearShapes(game, node)),
      action(msg('Done')),
    ];
  }

  private deleteFrom(game: Game, node: GameNode): void {
    game.deleteVariation(node.id);
    if (!game.restoreVariation || !game.getNodes()[node.id]?.deleted) return;
    const notice = msg(str`Deleted from ${moveLabel(node)} on.`);
    this.emitCancelable('motif-remove', { notice, undo: () => game.restoreVariation?.(node.id) });
  }

  private clearShapes(game: Game, { id, annotations }: GameNode): void {
    game.setShapeAnnotations(id, null);
    const undo = () => {
      const since = game.getNodes()[id]?.annotations;
      const both = (kind: keyof Shapes) => [
        ...new Set([...(annotations?.[kind] ?? []), ...(since?.[kind] ?? [])]),
      ];
      game.setShapeAnnotations(id, { arrows: both('arrows'), squares: both('squares') });
    };
    this.emitCancelable('motif-remove', { notice: msg('The arrows are cleared.'), undo });
  }
}

function nagButton(game: Game, nodeId: number, { nag, symbol, name }: NagMeaning): TemplateResult {
  return html`<button
    class="button"
    type="button"
    title=${name}
    aria-label=${name}
    aria-pressed=${game.nodeHasNag(nodeId, nag)}
    @click=${() => game.toggleNag(nodeId, nag)}
  >
    ${symbol}
  </button>`;
}
