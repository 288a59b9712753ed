import type { Mode } from '../../core/protocol/frames';
import type { GameSummaryPage } from '../../core/protocol/resources';
import type { Leader, Profile, Score } from '../../core/protocol/standings';
import type { Wire } from '../../core/protocol/wire';
import { request } from './http';
import { identity } from './identity';

export async function readLeaderboard(mode: Mode): Promise<readonly Leader[]> {
  return (await request<Wire['Leaderboard']>(`/leaderboard?mode=${mode}`)).players;
}

export function readProfile(username: string): Promise<Profile> {
  return request(`/players/${username}`);
}

export function listPublicGames(
  username: string,
  query: URLSearchParams,
): Promise<GameSummaryPage> {
  return request(`/players/${username}/games?${query.toString()}`);
}

export function readScore(username: string, opponent: string): Promise<Score> {
  return identity.request(`/players/${username}/score/${opponent}`);
}
