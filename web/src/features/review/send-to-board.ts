import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { listBoards, sendToBoard } from '../../platform/net/boards';
import { messageOf } from '../../platform/net/http';
import { AsyncResource } from '../../platform/net/async-resource';
import type { Position } from '../../core/protocol/machine';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { shownPosition } from '../../domain/board-position/shown-position';
import './send-to-board.css';

/** Buttons that send the shown position to a linked board. Draws nothing if the player has none. */
@customElement('hb-send-to-board')
export class SendToBoard extends LightElement {
  @state() private sent?: { board: string; line: Position; problem?: string };
  private readonly boards = new AsyncResource(listBoards);

  constructor() {
    super();
    watch(this, () => this.boards);
    watch(this, () => shownPosition);
  }

  protected override render(): unknown {
    const boards = this.boards.value ?? [];
    const sent = this.sent?.line === shownPosition.line ? this.sent : undefined;
    const buttons = boards.map(({ id, name }) => {
      const done = sent?.board === id && !sent.problem;
      return html`<button class="button" aria-live="polite" @click=${() => this.send(id)}>
        <span class="one-line">${buttonLabel(done, boards.length > 1 ? name : null)}</span>
      </button>`;
    });
    const problem = sent?.problem && html`<p class="problem" role="alert">${sent.problem}</p>`;
    return boards.length > 0 && shownPosition.line ? html`${buttons}${problem}` : nothing;
  }

  private async send(board: string): Promise<void> {
    const { line } = shownPosition;
    if (!line) return;
    try {
      await sendToBoard(board, line);
      this.sent = { board, line };
    } catch (error) {
      this.sent = { board, line, problem: messageOf(error) };
    }
  }
}

function buttonLabel(isSent: boolean, board: string | null): string {
  if (board === null) return isSent ? msg('Sent to board') : msg('Send to board');
  return isSent ? msg(str`Sent to ${board}`) : msg(str`Send to ${board}`);
}
