import type { Wire } from '../../core/protocol/wire';
import { Observable } from '../state/observable';
import { StoredValue } from '../storage/stored-value';
import { request, RequestError } from './http';
import { identity } from './identity';

/** A recovery code that its owner has yet to save. The server will not show it again. */
class NewRecoveryCode extends Observable {
  private readonly awaited = new StoredValue('bc:code-awaited', 1, ({ username }) =>
    typeof username === 'string' ? { username } : null,
  );

  get code(): string | undefined {
    return this.isLost ? undefined : identity.recoveryCode;
  }

  /** The account that may have been given a code which never reached this browser. */
  get lostFor(): string | undefined {
    return this.awaited.read()?.username;
  }

  get isLost(): boolean {
    return this.isLostFor(identity.username ?? '');
  }

  isLostFor(username: string): boolean {
    return this.lostFor === username.toLowerCase();
  }

  /** Sends a request that makes a code, which counts as lost until the server has answered. */
  async askFor<T>(username: string, send: () => Promise<T>): Promise<T> {
    const before = this.awaited.read();
    this.awaited.write({ username: username.toLowerCase() });
    try {
      const answer = await send();
      this.awaited.remove();
      return answer;
    } catch (error) {
      const wasRefused = error instanceof RequestError && error.status >= 400 && error.status < 500;
      if (wasRefused && before) this.awaited.write(before);
      else if (wasRefused) this.awaited.remove();
      throw error;
    }
  }

  keep(token: string, code: string | undefined): void {
    identity.keepRecoveryCode(token, code);
    this.notify();
  }

  forget(): void {
    this.keep(identity.token ?? '', undefined);
  }
}

export const newRecoveryCode = new NewRecoveryCode();

export async function requestRecoveryCode(
  token: string,
  { username, password }: Wire['Login'],
): Promise<string> {
  const body: Wire['Confirmation'] = { password };
  const { recoveryCode } = await newRecoveryCode.askFor(username, () =>
    request<Wire['RecoveryCode']>('/me/recovery-code', { method: 'POST', body, token }),
  );
  return recoveryCode;
}

export function replaceRecoveryCode(password: string): Promise<void> {
  const login = { username: identity.username ?? '', password };
  return identity.withToken(async (token) =>
    newRecoveryCode.keep(token, await requestRecoveryCode(token, login)),
  );
}
