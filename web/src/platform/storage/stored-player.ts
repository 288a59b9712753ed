import { StoredValue, type Fields } from './stored-value';

export interface StoredPlayer {
  readonly token: string;
  readonly name: string;
  /** With an account, `name` is its username. */
  readonly hasAccount?: boolean;
  /** Absent from an account stored by an earlier release, which kept its values as the guest's. */
  readonly hasOwnKeys?: boolean;
  /** Until its owner has saved it. Kept here, it leaves the browser with the session. */
  readonly recoveryCode?: string;
}

export function storedPlayer(key: string): StoredValue<StoredPlayer> {
  return new StoredValue(key, 1, parse);
}

function parse({ token, name, hasAccount, hasOwnKeys, recoveryCode }: Fields): StoredPlayer | null {
  // Reject a token that is invalid in a header: requests would fail without the 401 that replaces
  // it.
  if (typeof token !== 'string' || !/^[!-~]+$/.test(token) || typeof name !== 'string') return null;
  if (hasAccount !== true) return { token, name };
  const account = { token, name, hasAccount, hasOwnKeys: hasOwnKeys === true };
  return typeof recoveryCode === 'string' ? { ...account, recoveryCode } : account;
}
