import { replay, type Replay } from '../../core/chess/replay';
import type { Move } from '../../core/chess/square';
import type { Call } from '../moderator/calls';
import { Transcript } from '../moderator/transcript';
import {
  Connection,
  type ConnectionListener,
  type ConnectionState,
} from '../../platform/net/connection';
import { identity } from '../../platform/net/identity';
import type { Command, Frame } from '../../core/protocol/frames';
import { Observable } from '../../platform/state/observable';
import { variantIn } from './modes';

export interface GameListener {
  onNewCalls(calls: readonly Call[]): void;
  /** Called when both players have just agreed to a rematch. */
  onRematch(gameId: string): void;
  /** Called when the free seat is taken while this socket is only watching. */
  onSeatTaken(): void;
}

/** These answer the position on screen, so the server must drop them if it has changed. */
const TIED_TO_PLY: readonly Command['type'][] = [
  'commit',
  'ask_any',
  'accept_draw',
  'claim_draw',
  'takeback',
];

/** One game as the server last described it to this viewer. */
export class LiveGame extends Observable {
  frame: Frame | null = null;
  /**
   * When `frame` arrived, from `performance.now()`. The frame's clocks count down from this time.
   */
  receivedAt = 0;
  /** The moves so far, or null while the game still hides them. */
  replay: Replay | null = null;
  connectionState: ConnectionState = 'connecting';
  /** A message for this player only, saying why their last action had no effect. */
  notice = '';
  readonly transcript = new Transcript();
  private readonly connection: Connection;

  constructor(
    readonly id: string,
    private readonly listener: GameListener,
    wasOpen = false,
  ) {
    super();
    const onConnection: ConnectionListener = {
      onFrame: (frame) => this.receive(frame),
      onRefusal: ({ message }) => this.showNotice(message),
      onStateChange: (connectionState) => {
        this.connectionState = connectionState;
        this.notify();
      },
    };
    this.connection = new Connection(id, () => identity.token, onConnection, wasOpen);
  }

  /** The move that was sent and has not been judged yet. */
  get pendingMove(): Move | null {
    return this.connection.unanswered.find((command) => command.type === 'commit') ?? null;
  }

  /**
   * The time at which countdowns stand still, because the server has said that it cannot play. Without
   * a connection they run on, as they do on a server that is playing.
   */
  get frozenAt(): number | undefined {
    if (this.connectionState !== 'paused') return undefined;
    return Math.max(this.receivedAt, this.connection.lastOnlineAt);
  }

  /**
   * Ignores a command while another of its type is unanswered, so a double click sends only one.
   */
  send(command: Command): void {
    if (this.connection.unanswered.some(({ type }) => type === command.type)) return;
    const ply = TIED_TO_PLY.includes(command.type) ? this.frame?.view.ply : undefined;
    this.connection.send({ ...command, ply });
    this.showNotice('');
  }

  showNotice(notice: string): void {
    this.notice = notice;
    this.notify();
  }

  close(): void {
    this.connection.close();
  }

  private receive(frame: Frame): void {
    const before = this.frame;
    this.frame = frame;
    this.receivedAt = performance.now();
    if (frame.truth && frame.truth.moves.join() !== before?.truth?.moves.join()) {
      this.replay = replay(frame.truth.startFen, frame.truth.moves, variantIn(frame));
    }
    const newCalls = this.transcript.addFrame(frame, this.receivedAt);
    if (newCalls.length > 0) this.notice = '';
    this.notify();

    if (newCalls.length > 0) this.listener.onNewCalls(newCalls);
    if (frame.you && frame.rematch.game && before && !before.rematch.game) {
      this.listener.onRematch(frame.rematch.game);
    }
    if (!frame.you && before?.status === 'waiting' && frame.status === 'active') {
      this.listener.onSeatTaken();
    }
  }
}
