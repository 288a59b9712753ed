import { parseWithNames } from '../../core/language/names';
import { API_ROOT } from './http';

/** In milliseconds: how soon a socket notices a dead connection, and how soon it tries again. */
const RELAXED = { pingAfter: 25_000, answerWithin: 15_000, firstRetry: 500, lastRetry: 10_000 };
const URGENT = { pingAfter: 3000, answerWithin: 5000, firstRetry: 250, lastRetry: 2000 };

/** Unauthorised, forbidden and not found. */
const FINAL_CODES = [4401, 4403, 4404];

export interface SocketOptions<Message> {
  /** The default is the page's own. */
  readonly origin?: string;
  /** For where a clock may be running, or a machine moving. */
  readonly isUrgent?: boolean;
  /** The close codes after which it does not reconnect. */
  readonly finalCodes?: readonly number[];
  /** Asked for each connection, as `token` is. */
  path(): string;
  token?(): string | undefined;
  /** Called after each `hello`. */
  onOpen?(): void;
  onMessage(message: Message): void;
  /** Called when the connection is lost. `isFinal`: the server will not have it back. */
  onLost?(isFinal: boolean): void;
}

/** A WebSocket that says hello, pings when it is quiet, and keeps reconnecting. */
export class Socket<Message extends object> {
  private readonly pace: typeof RELAXED;
  private socket: WebSocket | null = null;
  private failures = 0;
  /** For the next step: a ping, giving up on an answer, or a reconnect. */
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: SocketOptions<Message>) {
    this.pace = options.isUrgent ? URGENT : RELAXED;
    this.open();
  }

  get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Sends a message that the server answers, if there is a connection. */
  ask(message: object): void {
    if (!this.isOpen) return;
    this.tell(message);
    this.schedule(this.pace.answerWithin, () => this.lose(false));
  }

  /** Like `ask`, for a message that has no answer. */
  tell(message: object): void {
    if (this.isOpen) this.socket?.send(JSON.stringify(message));
  }

  /** Pings after this pause, unless a message comes first. */
  pingAfter(pause: number): void {
    this.schedule(pause, () => this.ask({ type: 'ping' }));
  }

  close(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    // A dead socket can take minutes to close, so remove its handlers to ignore any late events.
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private open(): void {
    const { origin = location.origin, finalCodes = FINAL_CODES } = this.options;
    this.socket = new WebSocket(origin.replace(/^http/, 'ws') + API_ROOT + this.options.path());
    this.socket.onopen = () => {
      this.ask({ type: 'hello', token: this.options.token?.() });
      this.options.onOpen?.();
    };
    this.socket.onmessage = ({ data }) => this.receive(parseWithNames(data as string) as Message);
    this.socket.onclose = ({ code }) => this.lose(finalCodes.includes(code));
    this.schedule(this.pace.answerWithin, () => this.lose(false));
  }

  private receive(message: Message): void {
    this.pingAfter(this.pace.pingAfter);
    if (!('type' in message && message.type === 'error')) this.failures = 0;
    this.options.onMessage(message);
  }

  private lose(isFinal: boolean): void {
    this.close();
    const pause = Math.min(this.pace.firstRetry * 2 ** this.failures++, this.pace.lastRetry);
    // Jitter keeps all players from reconnecting at the same moment after a server restart.
    if (!isFinal) this.schedule(pause * (1 - Math.random() / 4), () => this.open());
    this.options.onLost?.(isFinal);
  }

  private schedule(delay: number, step: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, delay);
  }
}
