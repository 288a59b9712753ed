import { afterEach, expect, test, vi } from 'vitest';
import { HistoryEntry } from '../../../src/platform/router/history-entry';

afterEach(() => void vi.useRealTimers());

test('a held key stays within what Safari allows, and ends on the last address', () => {
  vi.useFakeTimers();
  const replaceState = vi.fn();
  vi.stubGlobal('history', { state: null, replaceState });
  vi.stubGlobal('location', { pathname: '/', search: '' });
  const entry = new HistoryEntry();
  for (let ply = 1; ply <= 1000; ply++) {
    entry.rewrite({ address: `/?ply=${ply}` });
    vi.advanceTimersByTime(30);
  }
  expect(replaceState.mock.calls.length).toBeLessThan(100);
  vi.runAllTimers();
  expect(replaceState).toHaveBeenLastCalledWith(null, '', '/?ply=1000');
});
