import { beforeEach, expect, test, vi } from 'vitest';
import { Identity } from '../../../src/platform/net/identity';
import { stubStorage } from '../../support/storage';

let tokens: Set<string>;
let requests: string[];

beforeEach(() => {
  stubStorage();
  tokens = new Set();
  requests = [];
  vi.stubGlobal('fetch', (url: string, { method = 'GET', headers }: RequestInit) => {
    requests.push(`${method} ${url.replace('/api/v1', '')}`);
    if (url.endsWith('/guests')) {
      const token = `token${requests.length}`;
      tokens.add(`Bearer ${token}`);
      return Promise.resolve(Response.json({ token }));
    }
    const known = tokens.has(new Headers(headers).get('Authorization') ?? '');
    return Promise.resolve(Response.json({}, { status: known ? 200 : 401 }));
  });
});

test('a guest is created on first use, and survives a reload', async () => {
  await new Identity().request('/games');
  await new Identity().request('/games');
  expect(requests).toEqual(['POST /guests', 'GET /games', 'GET /games']);
});

test('a name is sent only when it changes', async () => {
  const identity = new Identity();
  for (const name of ['White player', ' White player ', '']) await identity.ensurePlayer(name);
  expect(requests).toEqual(['POST /guests', 'PATCH /me']);
  expect(identity.name).toBe('');
});

test('a guest that the server has forgotten is replaced, under the same name', async () => {
  const identity = new Identity();
  await identity.ensurePlayer('White player');
  tokens.clear();
  await identity.request('/games');
  expect([identity.token, identity.name]).toEqual(['token3', 'White player']);
});

test('two tabs that register at once end up as one guest', async () => {
  const tabs = [new Identity(), new Identity()];
  await Promise.all(tabs.map((tab) => tab.ensurePlayer('')));
  expect(tabs.map((tab) => tab.token)).toEqual(['token1', 'token1']);
});

test('an unreachable server gives a readable message', async () => {
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  await expect(new Identity().request('/games')).rejects.toThrow('cannot be reached');
});

test('two tabs that sign out at once leave the guest in place', async () => {
  const first = new Identity();
  await first.ensurePlayer('');
  first.signIn('session', 'ann');
  const tabs = [first, new Identity()];
  for (const tab of tabs) tab.signOut('session');
  expect([...tabs, new Identity()].map((tab) => tab.token)).toEqual(Array(3).fill('token1'));
});

test('a tab that missed a sign-in sends nothing, and tells its watchers', async () => {
  const stale = new Identity();
  await stale.ensurePlayer('');
  const watcher = vi.fn();
  stale.subscribe(watcher);
  new Identity().signIn('session', 'ann');
  await expect(stale.request('/me', { method: 'DELETE' })).rejects.toThrow('Another player');
  expect([requests, stale.username]).toEqual([['POST /guests'], 'ann']);
  expect(watcher).toHaveBeenCalledOnce();
});

test('requests that find their guest forgotten share one new guest', async () => {
  const identity = new Identity();
  await identity.ensurePlayer('');
  tokens.clear();
  await Promise.all([identity.request('/games'), identity.request('/games')]);
  expect([identity.token, identity.generation]).toEqual(['token4', 0]);
});
