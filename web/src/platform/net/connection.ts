import { newCommandId } from './command-id';
import type { Command, Frame, ErrorFrame, ServerMessage } from '../../core/protocol/frames';
import { wordRefusal } from './refusals';
import { Socket } from './socket';

const RESEND_AFTER_MS = 1000;
const CLOSE_NOT_FOUND = 4404;
const RETRYABLE_CODES = ['unavailable', 'rate_limited'];

/** `paused`: the server answers, but cannot play just now. `missing` is final: no such game. */
export type ConnectionState = 'connecting' | 'online' | 'paused' | 'reconnecting' | 'missing';

export interface ConnectionListener {
  onFrame(frame: Frame): void;
  onRefusal(refusal: ErrorFrame): void;
  onStateChange(connectionState: ConnectionState): void;
}

/** One game's socket. It keeps reconnecting, and resends each command until it is answered. */
export class Connection {
  /** When the server was last known to be playing, from `performance.now()`. */
  lastOnlineAt = 0;
  private state: ConnectionState = 'connecting';
  private joined = false;
  private readonly socket: Socket<ServerMessage>;
  private readonly outbox = new Map<string, Command>();
  private resendTimer?: ReturnType<typeof setTimeout>;

  constructor(
    gameId: string,
    token: () => string | undefined,
    private readonly listener: ConnectionListener,
    /** A self-moving board goes to the game that is opened, but not to one that only reconnects. */
    wasOpen = false,
  ) {
    this.socket = new Socket({
      path: () => `/games/${gameId}/ws${wasOpen ? '?again=true' : ''}`,
      token,
      isUrgent: true,
      // A player whose token was revoked comes back to watch.
      finalCodes: [CLOSE_NOT_FOUND],
      onOpen: () => (wasOpen = true),
      onMessage: (message) => this.receive(message),
      onLost: (isFinal) => {
        this.joined = false;
        this.setState(isFinal ? 'missing' : 'reconnecting');
      },
    });
  }

  get unanswered(): Command[] {
    return [...this.outbox.values()];
  }

  send(command: Command): void {
    const id = newCommandId();
    this.outbox.set(id, command);
    if (this.joined) this.socket.tell({ ...command, id });
  }

  close(): void {
    clearTimeout(this.resendTimer);
    this.socket.close();
  }

  private receive(message: ServerMessage): void {
    if (message.type === 'joined') {
      this.joined = true;
      this.resend();
    }
    if (this.joined) {
      if (message.type !== 'error') this.setPaused(message.type === 'pong' && !!message.paused);
      else if (message.code === 'unavailable') this.setPaused(true);
      if (this.state === 'paused') this.socket.pingAfter(RESEND_AFTER_MS);
    }

    if (message.type === 'joined' || message.type === 'update') {
      if (message.ack) this.outbox.delete(message.ack);
      this.listener.onFrame(message);
    } else if (message.type === 'error') {
      this.refused(message);
    }
  }

  private setPaused(isPaused: boolean): void {
    if (!isPaused) this.lastOnlineAt = performance.now();
    this.setState(isPaused ? 'paused' : 'online');
  }

  private setState(state: ConnectionState): void {
    if (state === this.state) return;
    this.state = state;
    this.listener.onStateChange(state);
  }

  private refused(refusal: ErrorFrame): void {
    if (refusal.code === 'not_found') {
      this.close();
      this.setState('missing');
    } else if (RETRYABLE_CODES.includes(refusal.code)) {
      clearTimeout(this.resendTimer);
      this.resendTimer = setTimeout(() => this.resend(), RESEND_AFTER_MS);
    } else {
      if (refusal.ack) this.outbox.delete(refusal.ack);
      this.listener.onRefusal({ ...refusal, message: wordRefusal(refusal) });
    }
  }

  private resend(): void {
    if (!this.joined) return;
    for (const [id, command] of this.outbox) this.socket.tell({ ...command, id });
  }
}
