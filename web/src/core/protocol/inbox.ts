// A player's own socket, which docs/challenges-api.md describes.

import type { PublicGame } from './players';
import type { UnfinishedGame } from './resources';
import type { Narrow, Wire } from './wire';

export type Notice = Wire['Notice'];

export type InboxContents = Narrow<
  Wire['Inbox'],
  {
    incoming: readonly PublicGame[];
    outgoing: readonly PublicGame[];
    games: readonly UnfinishedGame[];
  }
>;

export type OwnMessage = Notice | InboxContents | Wire['Pong' | 'ErrorFrame'];
export type BlockedPlayer = Wire['BlockedPlayer'];
