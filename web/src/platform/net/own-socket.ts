import type { InboxContents, Notice, OwnMessage } from '../../core/protocol/inbox';
import type { Wire } from '../../core/protocol/wire';
import { API_ROOT } from './http';

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
const PING_AFTER_MS = 25_000;
const ANSWER_WITHIN_MS = 15_000;

const CLOSE_UNAUTHORIZED = 4401;
const NOTICE_TYPES = ['challenge', 'game_started', 'your_turn', 'game_ended'];

export interface OwnListener {
  onNotice(notice: Notice): void;
  onContents(contents: InboxContents): void;
}

/** A player's own socket. It keeps reconnecting, and asks for the inbox each time that it has. */
export class OwnSocket {
  private socket: WebSocket | null = null;
  private failures = 0;
  /** `stale`: the answer that is awaited may already be out of date. */
  private asking: 'no' | 'yes' | 'stale' = 'no';
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly token: string,
    private readonly listener: OwnListener,
  ) {
    this.open();
  }

  /** Asks for the inbox. Calls that come while an answer is awaited make one more request. */
  refresh(): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    if (this.asking === 'no') this.ask({ type: 'inbox' });
    this.asking = this.asking === 'no' ? 'yes' : 'stale';
  }

  close(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private open(): void {
    this.asking = 'no';
    this.socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}${API_ROOT}/me/ws`);
    this.socket.onopen = () => {
      this.ask({ type: 'hello', token: this.token });
      this.refresh();
    };
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data as string) as OwnMessage);
    this.socket.onclose = ({ code }) => (code === CLOSE_UNAUTHORIZED ? this.close() : this.retry());
    this.schedule(ANSWER_WITHIN_MS, () => this.retry());
  }

  private receive(message: OwnMessage): void {
    this.schedule(PING_AFTER_MS, () => this.ask({ type: 'ping' }));
    if (message.type === 'inbox') {
      const isStale = this.asking === 'stale';
      this.asking = 'no';
      this.failures = 0;
      if (isStale) this.refresh();
      this.listener.onContents(message);
    } else if (NOTICE_TYPES.includes(message.type)) {
      this.listener.onNotice(message as Notice);
    }
  }

  private ask(message: Wire['Hello' | 'Ping' | 'AskInbox']): void {
    this.socket?.send(JSON.stringify(message));
    this.schedule(ANSWER_WITHIN_MS, () => this.retry());
  }

  private retry(): void {
    this.close();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    this.schedule(pause * (1 - Math.random() / 4), () => this.open());
  }

  private schedule(delay: number, step: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, delay);
  }
}
