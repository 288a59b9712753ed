import { expect, test } from 'vitest';
import { promptFor } from '../../../src/domain/game/prompt';
import { frameWith, type Changes } from '../../support/frames';

const mated: Changes = { status: 'finished', result: '0-1', reason: 'checkmate' };

test.each<[string, Changes]>([
  ['Your move', {}],
  ['Black to move', { view: { toMove: 'b' } }],
  ['Your move, in check', { view: { check: true } }],
  ['Move your knight', { touched: 'g1' }],
  ['Waiting for a friend', { status: 'waiting' }],
  ['Game called off', { status: 'aborted' }],
  ['You lost by checkmate', mated],
  ['Black won on time', { ...mated, reason: 'timeout', you: null }],
  ['Draw by the fifty-move rule', { ...mated, result: '1/2-1/2', reason: 'fifty' }],
])('%s', (headline, changes) => {
  expect(promptFor(frameWith(changes), 'online', []).headline).toBe(headline);
});

test('a lost connection takes priority over any other prompt', () => {
  expect(promptFor(frameWith(), 'reconnecting', []).headline).toBe('Reconnecting…');
});

test('an open offer stays in the prompt after later calls', () => {
  const later = [{ kind: 'move', text: 'Black moved' }] as const;
  const { detail } = promptFor(frameWith({ drawOffer: 'b' }), 'online', later);
  expect(detail).toContain('Black offers a draw.');
});

test('an offer does not hide a capture, and is said once', () => {
  const calls = [
    { kind: 'move', text: 'Black moved and captured' },
    { kind: 'note', text: 'Black offers a draw' },
  ] as const;
  const { detail } = promptFor(frameWith({ drawOffer: 'b', view: { ply: 4 } }), 'online', calls);
  expect(detail).toBe('Black moved and captured. Black offers a draw.');
});
