import { bindGame } from '../../../domain/tree/bind';
import type { Callbacks, Game } from '../../../domain/tree/model/contract';
import { LightElement } from '../../../platform/ui/element';
import './game-element.css';

export interface MotifEvents {
  'motif-move-click': { nodeId: number };
  'motif-move-menu': { nodeId: number; x: number; y: number };
  'motif-remove': { notice: string; undo: () => void };
  'motif-fen-change': { fen: string };
  'motif-fen-load': { fen: string; ops: Readonly<Record<string, string>>; raw: string };
  'motif-position-done': Record<string, never>;
}

/** An element that follows whichever game it is given, for as long as it is on the page. */
export abstract class GameElement extends LightElement {
  private boundGame: Game | null = null;

  get game(): Game | null {
    return this.boundGame;
  }

  set game(game: Game | null) {
    if (game === this.boundGame) return;
    this.requestUpdate('game', this.boundGame);
    this.boundGame = game;
    bindGame(this, game, this.handlers());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add('hb-component');
    // If `game` was set before the element was defined, that own property hides the setter.
    if (Object.hasOwn(this, 'game')) {
      const { game } = this;
      Reflect.deleteProperty(this, 'game');
      this.game = game;
    }
  }

  /** The slices that the element follows. */
  protected abstract handlers(): Callbacks;

  /** A handler that only redraws, for elements that read the game's state in `render`. */
  protected readonly redraw = (): void => this.requestUpdate();

  /** Returns false if a listener has cancelled the event. */
  protected emitCancelable<T extends keyof MotifEvents>(type: T, detail: MotifEvents[T]): boolean {
    const options = { detail, bubbles: true, composed: true, cancelable: true };
    return this.dispatchEvent(new CustomEvent(type, options));
  }

  protected chooseMove(nodeId: number): void {
    if (this.emitCancelable('motif-move-click', { nodeId })) this.game?.goToMove(nodeId);
  }
}
