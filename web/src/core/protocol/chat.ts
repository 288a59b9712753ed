// The bodies of the routes that docs/chat.md describes.

import type { Wire } from './wire';

export const MAX_MESSAGE_LENGTH = 500;

export type RoomKind = 'players' | 'spectators' | 'tournament';
export type ChatMessage = Wire['ChatMessage'];
export type ChatFrame = Wire['ChatFrame'];
export type Mute = Wire['Mute'];
