import { msg } from '@lit/localize';
import type { Rules } from '../../core/protocol/frames';
import type { GameSummary, Imported } from '../../core/protocol/resources';
import type { ArchiveRecord } from '../../core/protocol/review';
import type { Wire } from '../../core/protocol/wire';
import { API_ROOT, refusedWith, request, RequestError } from './http';
import { identity } from './identity';
import { undo } from './undo';

// The server may have thousands of games to read before it answers.
const TIMEOUT_MS = 10 * 60_000;
const TOO_LARGE = 413;
const NOTHING: Imported = {
  games: [],
  added: [],
  underOtherRules: 0,
  withoutSide: 0,
  problems: [],
};

type Answer = Partial<Imported & Wire['NothingImported']> | null;

/** What the player has said of a file. An empty value says nothing. */
export interface ImportOptions {
  readonly rules: Rules | '';
  /** `w`, `b` or the player's name in the file. */
  readonly side: string;
}

/** Uploads a file of games. Also resolves if no game was readable, with the problems listed. */
export async function importPgn(
  file: Blob,
  options: ImportOptions,
  onSent: (share: number) => void,
): Promise<Imported> {
  // A game that is waiting to be deleted would be found here already, and then go.
  await undo.finish();
  return identity.withToken(async (token) => {
    const upload = await post(file, options, token, onSent);
    const answer = upload.response as Answer;
    if (answer?.problems) return { ...NOTHING, ...answer };
    // A proxy in front of the server may have a lower limit, and does not answer in JSON.
    if (upload.status === TOO_LARGE && !answer)
      throw new RequestError(TOO_LARGE, msg('That is too large to send.'));
    throw refusedWith(upload.status, answer);
  });
}

/** Fetches an imported game, in the shape that the list of games uses. */
export async function describeImport(id: string): Promise<GameSummary> {
  const record = await request<ArchiveRecord>(`/games/${id}/record`);
  return { ...record, you: null, plies: record.moves.length };
}

export function deleteImport(id: string): Promise<void> {
  return identity.delete(`/games/${id}`);
}

/** Uses XMLHttpRequest because `fetch` does not report upload progress. A failure has status 0. */
function post(
  file: Blob,
  { rules, side }: ImportOptions,
  token: string,
  onSent: (share: number) => void,
): Promise<XMLHttpRequest> {
  return new Promise((resolve) => {
    const upload = new XMLHttpRequest();
    const query = new URLSearchParams(Object.entries({ rules, side }).filter(([, value]) => value));
    upload.open('POST', `${API_ROOT}/imports?${query.toString()}`);
    upload.setRequestHeader('Authorization', `Bearer ${token}`);
    upload.responseType = 'json';
    upload.timeout = TIMEOUT_MS;
    upload.upload.onprogress = ({ loaded, total }) => onSent(loaded / total);
    upload.onloadend = () => resolve(upload);
    upload.send(file);
  });
}
