import type { Wire } from '../../core/protocol/wire';
import { Observable } from '../state/observable';
import { request } from './http';
import { identity } from './identity';

/** A recovery code that its owner has yet to note. The server will not show it again. */
class NewRecoveryCode extends Observable {
  private kept?: { readonly token: string; readonly code: string };

  get code(): string | undefined {
    return this.kept?.token === identity.token ? this.kept?.code : undefined;
  }

  keep(token: string, code: string): void {
    this.kept = { token, code };
    this.notify();
  }

  forget(): void {
    this.kept = undefined;
    this.notify();
  }
}

export const newRecoveryCode = new NewRecoveryCode();

export function replaceRecoveryCode(password: string): Promise<void> {
  const body: Wire['Confirmation'] = { password };
  return identity.withToken(async (token) => {
    const options = { method: 'POST', body, token } as const;
    const { recoveryCode } = await request<Wire['RecoveryCode']>('/me/recovery-code', options);
    newRecoveryCode.keep(token, recoveryCode);
  });
}

/** Sets the password and signs in. */
export async function resetPassword(
  body: Wire['ResetByCode'] | Wire['ResetByLink'],
): Promise<void> {
  const path = 'code' in body ? '/recovery/code' : '/recovery/link';
  const recovered = await request<Wire['Recovered']>(path, { method: 'POST', body });
  newRecoveryCode.keep(recovered.token, recovered.recoveryCode);
  identity.signIn(recovered.token, recovered.player.name);
}
