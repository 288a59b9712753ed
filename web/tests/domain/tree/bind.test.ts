import { describe, expect, it, vi } from 'vitest';
import { bindGame, createGame } from '../../../src/domain/tree';

describe('bindGame, on a plain element', () => {
  it('unsubscribes when the game is replaced or the element is removed', () => {
    const [first, second, onView] = [createGame(), createGame(), vi.fn()];
    const element = { isConnected: true };
    bindGame(element, first, { onView });
    bindGame(element, second, { onView });
    first.toggleComments();
    element.isConnected = false;
    second.toggleComments();
    element.isConnected = true;
    second.toggleComments();
    expect(onView).toHaveBeenCalledTimes(2);
  });
});
