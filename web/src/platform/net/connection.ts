import { newCommandId } from './command-id';
import type {
  ClientMessage,
  Command,
  Frame,
  ErrorFrame,
  ServerMessage,
} from '../../core/protocol/frames';
import { wordRefusal } from './refusals';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;
const PING_AFTER_MS = 5000;
const ANSWER_WITHIN_MS = 5000;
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

type Timer = ReturnType<typeof setTimeout>;

/** One game's socket. It keeps reconnecting, and resends each command until it is answered. */
export class Connection {
  /** When the server was last known to be playing, from `performance.now()`. */
  lastOnlineAt = 0;
  private state: ConnectionState = 'connecting';
  private socket: WebSocket | null = null;
  private joined = false;
  private failures = 0;
  private readonly outbox = new Map<string, Command>();
  /**
   * The timer for the next keep-alive step: a ping, a timeout waiting for an answer, or a
   * reconnect.
   */
  private keepAliveTimer?: Timer;
  private resendTimer?: Timer;

  constructor(
    private readonly url: string,
    private readonly token: () => string | undefined,
    private readonly listener: ConnectionListener,
    /** A self-moving board goes to the game that is opened, but not to one that only reconnects. */
    private wasOpen = false,
  ) {
    this.open();
  }

  get unanswered(): Command[] {
    return [...this.outbox.values()];
  }

  send(command: Command): void {
    const id = newCommandId();
    this.outbox.set(id, command);
    if (this.joined) this.write({ ...command, id });
  }

  close(): void {
    clearTimeout(this.keepAliveTimer);
    clearTimeout(this.resendTimer);
    this.joined = false;
    if (!this.socket) return;
    // A dead socket can take minutes to close, so remove its handlers to ignore any late events.
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private open(): void {
    this.socket = new WebSocket(this.wasOpen ? `${this.url}?again=true` : this.url);
    this.socket.onopen = () => {
      this.wasOpen = true;
      this.write({ type: 'hello', token: this.token() });
    };
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data as string) as ServerMessage);
    this.socket.onclose = ({ code }) => (code === CLOSE_NOT_FOUND ? this.giveUp() : this.retry());
    this.schedule(ANSWER_WITHIN_MS, () => this.retry());
  }

  private receive(message: ServerMessage): void {
    if (message.type === 'joined') {
      this.joined = true;
      this.failures = 0;
      this.resend();
    }
    if (this.joined) {
      if (message.type !== 'error') this.setPaused(message.type === 'pong' && !!message.paused);
      else if (message.code === 'unavailable') this.setPaused(true);
      this.schedule(this.state === 'paused' ? RESEND_AFTER_MS : PING_AFTER_MS, () => this.ping());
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
      this.giveUp();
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
    for (const [id, command] of this.outbox) this.write({ ...command, id });
  }

  private ping(): void {
    this.write({ type: 'ping' });
    this.schedule(ANSWER_WITHIN_MS, () => this.retry());
  }

  private retry(): void {
    this.close();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    // Jitter keeps all players from reconnecting at the same moment after a server restart.
    this.schedule(pause * (1 - Math.random() / 4), () => this.open());
    this.setState('reconnecting');
  }

  private giveUp(): void {
    this.close();
    this.setState('missing');
  }

  private schedule(delay: number, step: () => void): void {
    clearTimeout(this.keepAliveTimer);
    this.keepAliveTimer = setTimeout(step, delay);
  }

  private write(message: ClientMessage): void {
    this.socket?.send(JSON.stringify(message));
  }
}
