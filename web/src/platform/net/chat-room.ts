import type { ChatFrame, ChatMessage, Mute, RoomKind } from '../../core/protocol/chat';
import type { Complaint } from '../../core/protocol/moderation';
import type { Wire } from '../../core/protocol/wire';
import { Observable } from '../state/observable';
import { identity } from './identity';
import { Socket } from './socket';

/** One room's messages, kept up to date until it is closed. */
export class ChatRoom extends Observable {
  /** The oldest first. */
  messages: readonly ChatMessage[] = [];
  isOnline = false;
  private readonly path: string;
  private readonly socket: Socket<ChatFrame | Wire['Pong' | 'ErrorFrame']>;

  constructor(
    readonly kind: RoomKind,
    id: string,
  ) {
    super();
    const { token } = identity;
    this.path = `/chat/${kind}/${id}`;
    this.socket = new Socket({
      path: () => `${this.path}/ws`,
      token: () => token,
      onMessage: (message) => message.type === 'chat' && this.receive(message),
      onLost: () => {
        this.isOnline = false;
        this.notify();
      },
    });
  }

  close(): void {
    this.socket.close();
  }

  say(text: string): Promise<void> {
    return identity.request(this.path, { method: 'POST', body: { text } });
  }

  mute({ id }: ChatMessage): Promise<void> {
    return identity.request(`${this.path}/${id}/mute`, { method: 'POST' });
  }

  report({ id }: ChatMessage, complaint: Complaint): Promise<void> {
    return identity.request(`${this.path}/${id}/report`, { method: 'POST', body: complaint });
  }

  private receive({ messages, removed }: ChatFrame): void {
    const gone = new Set([...removed, ...messages.map(({ id }) => id)]);
    // A connection's first frame has every message.
    const kept = this.isOnline ? this.messages.filter(({ id }) => !gone.has(id)) : [];
    this.messages = [...kept, ...messages].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
    this.isOnline = true;
    this.notify();
  }
}

export async function listMutes(): Promise<readonly Mute[]> {
  return identity.token ? (await identity.request<Wire['Mutes']>('/me/mutes')).mutes : [];
}

export function unmute({ id }: Mute): Promise<void> {
  return identity.delete(`/me/mutes/${id}`);
}
