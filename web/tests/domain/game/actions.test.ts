import { expect, test } from 'vitest';
import { actionsFor } from '../../../src/domain/game/actions';
import { frameWith, type Changes } from '../../support/frames';

const over = (offeredBy: 'w' | 'b' | null, game: string | null = null): Changes => ({
  status: 'finished',
  rematch: { offeredBy, game },
});

test.each<[string, Changes, (string | undefined)[]]>([
  ['a spectator', { you: null }, []],
  ['a host who waits', { status: 'waiting', canAbort: true }, ['abort']],
  ['a player at the start', { canAbort: true }, ['offer_draw', 'abort']],
  ['a player later on', {}, ['offer_draw', 'resign']],
  ['one who offered a draw', { drawOffer: 'w' }, [undefined, 'resign']],
  ['one who is offered a draw', { drawOffer: 'b' }, ['accept_draw', 'decline_draw', 'resign']],
  ['one with grounds for a claim', { canClaimDraw: true }, ['claim_draw', 'resign']],
  ['a player at the end', over(null), ['offer_rematch']],
  ['one who offered a rematch', over('w'), ['decline_rematch']],
  ['one who is offered a rematch', over('b'), ['offer_rematch', 'decline_rematch']],
  ['one whose rematch has begun', over(null, 'next'), []],
])('the actions available to %s', (_, changes, actions) => {
  expect(actionsFor(frameWith(changes)).map(({ action }) => action)).toEqual(actions);
});
