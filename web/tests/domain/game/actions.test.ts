import { expect, test } from 'vitest';
import { actionsFor, answersFor } from '../../../src/domain/game/actions';
import { frameWith, type Changes } from '../../support/frames';

const over = (offeredBy: 'w' | 'b' | null, game: string | null = null): Changes => ({
  status: 'finished',
  rematch: { offeredBy, game, possible: true },
});

test.each<[string, Changes, (string | undefined)[]]>([
  ['a spectator', { you: null }, []],
  ['a host who waits', { status: 'waiting', canAbort: true }, ['abort']],
  ['a player at the start', { canAbort: true }, ['offer_draw', 'abort']],
  ['a player later on', {}, ['offer_draw', 'resign']],
  ['one who offered a draw', { drawOffer: 'w' }, [undefined, 'resign']],
  ['one who is offered a draw', { drawOffer: 'b' }, [undefined, 'resign']],
  ['one with grounds for a claim', { canClaimDraw: true }, ['offer_draw', 'resign']],
  ['one who may take back', { canTakeBack: true }, ['takeback', 'offer_draw', 'resign']],
  [
    'one with nothing to take back from a bot',
    { mode: 'vanilla', seats: { w: null, b: { name: 'Casual', bot: 'casual' } } },
    [undefined, 'offer_draw', 'resign'],
  ],
  ['a player at the end', over(null), ['offer_rematch']],
  ['one who offered a rematch', over('w'), ['decline_rematch']],
  ['one who is offered a rematch', over('b'), ['offer_rematch']],
  ['one whose opponent was deleted', { status: 'finished' }, []],
  ['one whose rematch has begun', over(null, 'next'), []],
])('the actions available to %s', (_, changes, actions) => {
  expect(actionsFor(frameWith(changes)).map(({ action }) => action)).toEqual(actions);
});

test.each<[string, Changes, string[]]>([
  ['a spectator', { you: null, drawOffer: 'b' }, []],
  ['one who offered a draw', { drawOffer: 'w' }, []],
  ['one who is offered a draw', { drawOffer: 'b' }, ['accept_draw', 'decline_draw']],
  ['one with grounds for a claim', { canClaimDraw: true }, ['claim_draw']],
  ['one who offered a rematch', over('w'), []],
  ['one who is offered a rematch', over('b'), ['offer_rematch', 'decline_rematch']],
])('the answers shown apart to %s', (_, changes, actions) => {
  expect(answersFor(frameWith(changes)).map(({ action }) => action)).toEqual(actions);
});
