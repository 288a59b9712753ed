import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import '../../widgets/board/promotion';
import type { Marks } from '../../widgets/board/squares';
import { opposite, type Color, type Promotion } from '../../core/chess/piece';
import type { Square } from '../../core/chess/square';
import { PlyCursor } from '../../domain/game/ply-cursor';
import { MoveBuilder } from '../../domain/game/move-builder';
import type { LiveGame } from '../../domain/game/live-game';
import { sideOf } from '../../domain/game/side';
import { cluesFrom } from '../../domain/moderator/clues';
import type { Action, Frame } from '../../core/protocol/frames';
import { identity } from '../../platform/net/identity';
import { watch } from '../../platform/state/watch';
import { preferences } from '../../platform/storage/preferences';
import { LightElement } from '../../platform/ui/element';
import './actions';
import { boardCover } from './board-cover';
import '../../widgets/play-area/game-board';
import { moderatorPanel } from './panel/moderator-panel';
import { moveEntry } from '../../widgets/play-area/move-entry';
import { promptBanner } from './panel/prompt-banner';
import { stepByKey, stepper } from './panel/stepper';
import { tally } from '../../widgets/play-area/tally';
import { seat } from './seat';
import '../../widgets/play-area/layout.css';

/**
 * Lays out a game whose first frame has arrived, and turns gestures into commands.
 *
 * @fires seat-taken - When a visitor has become a player.
 */
@customElement('hb-game-screen')
export class GameScreen extends LightElement {
  @property({ attribute: false }) game!: LiveGame;
  @state() private flipped = false;
  private moveBuilder!: MoveBuilder;
  private cursor!: PlyCursor;

  constructor() {
    super();
    watch(this, () => this.game);
    watch(this, () => this.moveBuilder);
    watch(this, () => this.cursor);
    watch(this, () => preferences);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const step = (key: KeyboardEvent) => {
      if (this.game.replay) stepByKey(this.cursor, key);
    };
    window.addEventListener('keydown', step, { signal: this.whileConnected });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('game')) return;
    this.moveBuilder = new MoveBuilder(this.game, () => preferences.current.hints);
    this.cursor = new PlyCursor(this.game);
  }

  protected override render(): unknown {
    const { game, cursor } = this;
    const { frame } = game;
    if (!frame) return nothing;
    const playing = frame.status === 'active' && frame.you !== null;
    const near = this.flipped ? opposite(sideOf(frame)) : sideOf(frame);
    const timing = { at: game.receivedAt, frozenAt: game.frozenAt };

    return html`
      <h1 class="visually-hidden">Game of ${frame.mode} chess</h1>
      ${promptBanner(game, frame)} ${seat(frame, timing, opposite(near), 'far')}
      ${this.board(frame, near, playing)} ${seat(frame, timing, near, 'near')}
      ${game.replay && stepper(cursor, () => (this.flipped = !this.flipped))}
      ${playing ? moveEntry((text) => this.type(text)) : nothing}
      <hb-actions
        .gameId=${game.id}
        .frame=${frame}
        @game-action=${({ detail }: CustomEvent<Action>) => game.send({ type: detail })}
      ></hb-actions>
      ${tally(frame)} ${moderatorPanel(game, cursor, playing)}
    `;
  }

  private board(frame: Frame, orientation: Color, playing: boolean): TemplateResult {
    const { game, moveBuilder, cursor } = this;
    return html`
      <hb-game-board
        .username=${identity.username}
        .gameId=${game.id}
        .frame=${frame}
        .diagram=${cursor.diagram}
        .orientation=${orientation}
        .marks=${playing && !cursor.inThePast ? this.marks(frame) : {}}
        .interactive=${playing}
        @square-pick=${({ detail }: CustomEvent<Square>) => this.pick(detail)}
        @square-cancel=${() => moveBuilder.deselect()}
      ></hb-game-board>
      <div class="over-board">
        ${boardCover(game.id, frame, () => this.emit('seat-taken'))}
        <hb-promotion
          .color=${frame.you ?? 'w'}
          .open=${moveBuilder.promoting}
          @promotion-pick=${({ detail }: CustomEvent<Promotion>) => moveBuilder.promote(detail)}
          @promotion-cancel=${() => moveBuilder.deselect()}
        ></hb-promotion>
      </div>
    `;
  }

  private marks({ touched, view, you }: Frame): Marks {
    const { selected, hints, refused } = this.moveBuilder;
    const { transcript, pendingMove: pending } = this.game;
    const clues = cluesFrom(transcript.calls, view.board, you);
    return { ...clues, selected, hints, refused, touched: touched !== null, pending };
  }

  private pick(square: Square): void {
    if (this.cursor.inThePast) this.cursor.goToLatest();
    else this.moveBuilder.pick(square);
  }

  private type(text: string): boolean {
    this.cursor.goToLatest();
    return this.moveBuilder.type(text);
  }
}
