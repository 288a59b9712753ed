import type {
  AccountStatus,
  ApiToken,
  Lobby,
  TokenList,
  GameOptions,
} from '../../core/protocol/players';
import type { SeatAssignment } from '../../core/protocol/resources';
import type { Wire } from '../../core/protocol/wire';
import { forgetPlayer } from '../storage/player-keys';
import { request, requestFile } from './http';
import { identity } from './identity';
import { newRecoveryCode } from './recovery';

export function createAccount(username: string, password: string): Promise<void> {
  const body: Wire['Login'] = { username, password };
  return identity.withToken(async (token) => {
    const player = await request<Wire['NewAccount']>('/accounts', { method: 'POST', body, token });
    newRecoveryCode.keep(token, player.recoveryCode);
    identity.becomeAccount(token, player.name);
  });
}

export async function signIn(username: string, password: string): Promise<void> {
  const { token, player } = await request<Wire['Credentials']>('/sessions', {
    method: 'POST',
    body: { username, password } satisfies Wire['Login'],
  });
  identity.signIn(token, player.name);
}

export function signOut(): Promise<void> {
  return identity.withToken(async (token) => {
    await request('/sessions/current', { method: 'DELETE', token });
    identity.signOut(token);
  });
}

export function changePassword(current: string, next: string): Promise<void> {
  const body: Wire['NewPassword'] = { current, new: next };
  return identity.request('/me/password', { method: 'PUT', body });
}

export async function listTokens(): Promise<readonly ApiToken[]> {
  return (await identity.request<TokenList>('/me/tokens')).tokens;
}

/** Resolves to the token itself, which the server will not show again. */
export async function issueToken(name: string): Promise<string> {
  const body: Wire['NewToken'] = { name };
  return (await identity.request<Wire['IssuedToken']>('/me/tokens', { method: 'POST', body }))
    .token;
}

export function revokeToken(id: string): Promise<void> {
  return identity.delete(`/me/tokens/${id}`);
}

export function exportMyData(): Promise<Blob> {
  return identity.withToken((token) => requestFile('/me/export', token));
}

export function deleteMyData(password: string): Promise<void> {
  const body: Wire['Confirmation'] = { password };
  const { username } = identity;
  return identity.withToken(async (token) => {
    await request('/me', { method: 'DELETE', body, token });
    forgetPlayer(username);
    identity.signOut(token);
  });
}

export function readAccountStatus(): Promise<AccountStatus> {
  return identity.request('/me/account');
}

export function readLobby(): Promise<Lobby> {
  return request('/lobby');
}

export function seekOpponent(terms: GameOptions): Promise<SeatAssignment> {
  return identity.request('/pairings', { method: 'POST', body: terms });
}
