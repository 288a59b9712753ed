import { STARTING_DIAGRAM, type Diagram } from '../../core/chess/diagram';
import { squaresOf } from '../../core/chess/square';
import { Observable } from '../../platform/state/observable';
import type { LiveGame } from './live-game';

/** Which ply of a game the board shows. It follows the latest move until the user steps back. */
export class PlyCursor extends Observable {
  private pastPly: number | null = null;

  constructor(private readonly game: Pick<LiveGame, 'frame' | 'replay'>) {
    super();
  }

  get inThePast(): boolean {
    return this.ply < this.latestPly;
  }

  /** The number of moves made in the position shown. */
  get ply(): number {
    return Math.min(this.pastPly ?? Infinity, this.latestPly);
  }

  get diagram(): Diagram {
    const { frame, replay } = this.game;
    const known = replay?.diagrams[this.ply];
    if (known || !frame) return known ?? STARTING_DIAGRAM;
    const { board, lastMove, check, toMove, visible } = frame.view;
    return { board, lastMove: squaresOf(lastMove), inCheck: check ? toMove : null, visible };
  }

  /** Clamps `ply` to the game's length. Has no effect while the game still hides its moves. */
  goTo(ply: number): void {
    const latest = this.game.replay?.moves.length ?? 0;
    const within = Math.max(0, ply);
    this.pastPly = within < latest ? within : null;
    this.notify();
  }

  goToLatest(): void {
    this.goTo(Infinity);
  }

  private get latestPly(): number {
    return this.game.frame?.view.ply ?? 0;
  }
}
