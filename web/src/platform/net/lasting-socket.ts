import { API_ROOT } from './http';

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
const PING_AFTER_MS = 25_000;
const ANSWER_WITHIN_MS = 15_000;

/** Unauthorised, forbidden and not found. */
const FINAL_CODES = [4401, 4403, 4404];

export interface SocketListener<Message> {
  /** Called after each `hello`. */
  onOpen?(): void;
  onMessage(message: Message): void;
  /** Called when the connection is lost. `isFinal`: the server will not have it back. */
  onLost?(isFinal: boolean): void;
}

/** A socket that says hello, pings when it is quiet, and keeps reconnecting. */
export class LastingSocket<Message extends { type: string }> {
  private socket: WebSocket | null = null;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly path: string,
    private readonly token: string | undefined,
    private readonly listener: SocketListener<Message>,
    private readonly origin = location.origin,
  ) {
    this.open();
  }

  get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Sends a message that the server answers, if there is a connection. */
  ask(message: object): void {
    if (!this.isOpen) return;
    this.tell(message);
    this.schedule(ANSWER_WITHIN_MS, () => this.lose(false));
  }

  /** Like `ask`, for a message that has no answer. */
  tell(message: object): void {
    if (this.isOpen) this.socket?.send(JSON.stringify(message));
  }

  close(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private open(): void {
    this.socket = new WebSocket(this.origin.replace(/^http/, 'ws') + API_ROOT + this.path);
    this.socket.onopen = () => {
      this.ask({ type: 'hello', token: this.token });
      this.listener.onOpen?.();
    };
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data as string) as Message);
    this.socket.onclose = ({ code }) => this.lose(FINAL_CODES.includes(code));
    this.schedule(ANSWER_WITHIN_MS, () => this.lose(false));
  }

  private receive(message: Message): void {
    this.schedule(PING_AFTER_MS, () => this.ask({ type: 'ping' }));
    if (message.type !== 'error') this.failures = 0;
    this.listener.onMessage(message);
  }

  private lose(isFinal: boolean): void {
    this.close();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    if (!isFinal) this.schedule(pause * (1 - Math.random() / 4), () => this.open());
    this.listener.onLost?.(isFinal);
  }

  private schedule(delay: number, step: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, delay);
  }
}
