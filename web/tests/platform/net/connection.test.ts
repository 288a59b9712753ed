import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Connection } from '../../../src/platform/net/connection';
import { frameWith } from '../../support/frames';

class FakeSocket {
  static readonly OPEN = 1;
  readonly readyState = FakeSocket.OPEN;
  readonly sent: { type: string; id?: string }[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;
  close = vi.fn();

  constructor() {
    sockets.push(this);
  }

  get commands() {
    return this.sent.filter(({ id }) => id);
  }

  send(text: string) {
    this.sent.push(JSON.parse(text) as { type: string });
  }

  deliver(message: object) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  welcome() {
    this.onopen?.();
    this.deliver(frameWith({ type: 'joined' }));
  }
}

let draws = 0;
let sockets: FakeSocket[];
let connection: Connection;
const listener = { onFrame: vi.fn(), onRefusal: vi.fn(), onStateChange: vi.fn() };

function socket(): FakeSocket {
  const latest = sockets.at(-1);
  if (!latest) throw new Error('No socket was opened');
  return latest;
}

function reconnect() {
  socket().onclose?.({ code: 1006 });
  vi.advanceTimersToNextTimer();
  socket().welcome();
}

function refuse(code: string) {
  socket().deliver({ type: 'error', ack: socket().commands[0]?.id, code, message: '' });
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', FakeSocket);
  vi.stubGlobal('location', { origin: 'http://halfboard.test' });
  // Node 18 has no global crypto.
  vi.stubGlobal('crypto', { getRandomValues: (words: Uint32Array) => words.fill(++draws) });
  sockets = [];
  connection = new Connection('game', () => 'secret', listener);
});

afterEach(() => {
  vi.useRealTimers();
  vi.clearAllMocks();
});

test('commands wait until hello has been answered', () => {
  connection.send({ type: 'resign' });
  socket().welcome();
  expect(socket().sent).toMatchObject([{ type: 'hello', token: 'secret' }, { type: 'resign' }]);
});

test('after a reconnect only the unanswered command is resent, with the same id', () => {
  socket().welcome();
  connection.send({ type: 'offer_draw' });
  connection.send({ type: 'resign' });
  const [answered, unanswered] = socket().commands;
  socket().deliver(frameWith({ ack: answered?.id }));
  reconnect();
  expect(socket().commands).toEqual([unanswered]);
  expect(listener.onStateChange.mock.calls.flat()).toEqual(['online', 'reconnecting', 'online']);
});

test('a command with an unknown outcome is resent without showing an error', () => {
  socket().welcome();
  connection.send({ type: 'resign' });
  refuse('unavailable');
  vi.advanceTimersToNextTimer();
  expect(socket().commands).toEqual([socket().commands[0], socket().commands[0]]);
  expect(listener.onRefusal).not.toHaveBeenCalled();
});

test('any other refusal is passed on and is final', () => {
  socket().welcome();
  connection.send({ type: 'resign' });
  refuse('not_active');
  expect(listener.onRefusal).toHaveBeenCalledOnce();
  expect(connection.unanswered).toEqual([]);
});

test('a socket that answers pings is kept, and a silent one is replaced', () => {
  socket().welcome();
  vi.advanceTimersToNextTimer();
  socket().deliver({ type: 'pong' });
  vi.advanceTimersToNextTimer();
  expect([sockets.length, socket().sent.at(-1)]).toEqual([1, { type: 'ping' }]);
  vi.advanceTimersToNextTimer().advanceTimersToNextTimer();
  expect(sockets).toHaveLength(2);
});

test('a game that does not exist is not asked for again', () => {
  socket().onclose?.({ code: 4404 });
  expect(listener.onStateChange).toHaveBeenLastCalledWith('missing');
  expect(vi.getTimerCount()).toBe(0);
});

test('a revoked token does not end the attempts to reconnect', () => {
  socket().onclose?.({ code: 4401 });
  vi.advanceTimersToNextTimer();
  expect(sockets).toHaveLength(2);
});

test('closing stops the attempts to reconnect', () => {
  socket().onclose?.({ code: 1006 });
  connection.close();
  expect(vi.getTimerCount()).toBe(0);
});
