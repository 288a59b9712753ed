import { msg } from '@lit/localize';
import { parseWithNames } from '../../core/language/names';
import type { Wire } from '../../core/protocol/wire';
import { wordRefusal } from './refusals';

export const API_ROOT = '/api/v1';

const TIMEOUT_MS = 15_000;
const FILE_TIMEOUT_MS = 600_000;
export const UNREACHABLE = msg(
  'The server cannot be reached. Check your connection and try again.',
);

/** A failed request, with a message that can be shown. `status` is 0 if there was no response. */
export class RequestError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly code = '',
  ) {
    super(message);
  }
}

export interface RequestOptions {
  readonly method?: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly body?: object;
  readonly token?: string;
  readonly timeoutMs?: number;
}

/** Calls a JSON route. Rejects with a `RequestError` only. */
export async function request<T>(path: string, options: RequestOptions = {}): Promise<T> {
  const response = await send(path, options);
  if (response.status === 204) return undefined as T;
  return response.text().then(parseWithNames).catch(unreachable) as Promise<T>;
}

/** Like `request`, for a route that answers with text. */
export async function requestText(path: string): Promise<string> {
  return (await send(path, {})).text().catch(unreachable);
}

/** Like `request`, for a file download, which gets a longer timeout. */
export async function requestFile(path: string, token: string): Promise<Blob> {
  return (await send(path, { token, timeoutMs: FILE_TIMEOUT_MS })).blob().catch(unreachable);
}

async function send(
  path: string,
  { method, body, token, timeoutMs = TIMEOUT_MS }: RequestOptions,
): Promise<Response> {
  const response = await fetch(API_ROOT + path, {
    method,
    headers: {
      ...(body && { 'Content-Type': 'application/json' }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: body && JSON.stringify(body),
    // A removal that has waited for Undo may be sent as the page closes.
    keepalive: method !== undefined && !body,
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(unreachable);
  if (response.ok) return response;

  // A proxy in front of a stopped server answers with something other than JSON.
  const answer = (await response.json().catch(() => null)) as Partial<Wire['ErrorBody']> | null;
  throw refusedWith(response.status, answer);
}

export function refusedWith(status: number, body: Partial<Wire['ErrorBody']> | null): RequestError {
  const { code = '', message } = body ?? {};
  return new RequestError(status, message ? wordRefusal({ code, message }) : UNREACHABLE, code);
}

function unreachable(): never {
  throw new RequestError(0, UNREACHABLE);
}

export function messageOf(error: unknown): string {
  return error instanceof RequestError
    ? error.message
    : msg('Something went wrong. Please try again.');
}
