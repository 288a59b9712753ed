import type { Color } from '../../core/chess/piece';
import type * as Coach from '../../core/protocol/coach';
import type { Frame } from '../../core/protocol/frames';
import { request } from './http';
import { identity } from './identity';

/** The coach may have to start up, or have others to answer first. */
const THINKING = { method: 'POST', timeoutMs: 35_000 } as const;

/** Until the review is ready, `side` is judged first. */
export function fetchFairReview(
  id: string,
  side?: Color,
): Promise<Coach.FairReview | Coach.PendingFairReview> {
  return request(`/games/${id}/fair${side ? `?side=${side}` : ''}`);
}

export function retryTurn(id: string, retry: Coach.Retry): Promise<Frame> {
  return request(`/games/${id}/retry`, { method: 'POST', body: retry });
}

export function judgeRetry(id: string, retry: Coach.Retry): Promise<Coach.FairPly> {
  return request(`/games/${id}/retry/verdict`, { ...THINKING, body: retry });
}

export function tryToMate(drill: Coach.MatingDrill): Promise<Frame> {
  return request('/drills/mate', { method: 'POST', body: drill });
}

export function adviseOnMate(drill: Coach.MatingDrill): Promise<Coach.MatingAdvice> {
  return request('/drills/mate/advice', { ...THINKING, body: drill });
}

export function fetchProgress(): Promise<Coach.Progress> {
  return identity.request('/me/progress');
}
