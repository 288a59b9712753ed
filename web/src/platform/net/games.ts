import type {
  HouseBot,
  GameSummaryPage,
  NewGame,
  OfferedRuleset,
  UnfinishedGame,
  UnfinishedGames,
  OwnPuzzle,
  SeatAssignment,
} from '../../core/protocol/resources';
import type { Wire } from '../../core/protocol/wire';
import { described, OF_BOTS, OF_RULESETS } from './descriptions';
import { API_ROOT, request } from './http';
import { identity } from './identity';
import { undo } from './undo';

export async function listBots(): Promise<readonly HouseBot[]> {
  return described((await request<Wire['Bots']>('/bots')).bots, OF_BOTS);
}

export async function listRulesets(): Promise<readonly OfferedRuleset[]> {
  return described((await request<Wire['Rulesets']>('/rulesets')).rulesets, OF_RULESETS);
}

export function readSiteLimits(): Promise<Wire['SiteLimits']> {
  return request('/limits');
}

export async function createServerGame(game: NewGame): Promise<SeatAssignment> {
  // The opponent may be someone whose unblocking is still waiting.
  await undo.finish();
  return identity.request('/games', { method: 'POST', body: game });
}

export function joinGame(id: string): Promise<SeatAssignment> {
  return identity.request(`/games/${id}/join`, { method: 'POST' });
}

// A visitor without a token has no games, so these skip the request instead of creating a guest.
export async function listOpenGames(): Promise<readonly UnfinishedGame[]> {
  if (!identity.token) return [];
  return (await identity.request<UnfinishedGames>('/me/playing')).games;
}

export async function listFinishedGames(query: URLSearchParams): Promise<GameSummaryPage> {
  if (!identity.token) return { games: [], next: null };
  return identity.request(query.toString() ? `/games?${query.toString()}` : '/games');
}

export async function listOwnPuzzles(): Promise<readonly OwnPuzzle[]> {
  if (!identity.token) return [];
  return (await identity.request<Wire['Puzzles']>('/me/puzzles')).puzzles;
}

export function pgnUrl(id: string): string {
  return `${API_ROOT}/games/${id}/pgn`;
}
