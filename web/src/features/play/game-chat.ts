import { msg, str } from '@lit/localize';
import { html, nothing, type ReactiveController } from 'lit';
import type { RoomKind } from '../../core/protocol/chat';
import type { Frame } from '../../core/protocol/frames';
import { ChatRoom } from '../../platform/net/chat-room';
import { site } from '../../platform/router/site';
import type { LightElement } from '../../platform/ui/element';
import { icon, iconButton } from '../../platform/ui/icons';
import { segments } from '../../platform/ui/segments';
import '../../widgets/chat/chat';
import './game-chat.css';

/** A game's chat, in two parts that its screen places: a button with the unread count, and a panel. */
export class GameChat implements ReactiveController {
  private gameId = '';
  private room?: ChatRoom;
  /** After the game, its players can read what the spectators wrote. */
  private mayChoose = false;
  private isOpen = false;
  private readonly read = new Set<string>();

  constructor(private readonly host: LightElement) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.room?.close();
  }

  /** Joins the chat once the game has begun. A house bot does not talk, so its opponent has none. */
  follow(gameId: string, { status, seats, you }: Frame): void {
    this.gameId = gameId;
    this.mayChoose = you !== null && status === 'finished';
    const hasBegun = status === 'active' || status === 'finished';
    const isOffered =
      site.hasChat && hasBegun && !(you && [seats.w, seats.b].some((seat) => seat?.bot));
    if (isOffered && !this.room && this.host.isConnected) this.join(you ? 'players' : 'spectators');
  }

  button(): unknown {
    if (!this.room) return nothing;
    const { messages } = this.room;
    if (this.isOpen) messages.forEach(({ id }) => this.read.add(id));
    const answered = messages.findLastIndex(({ own }) => own);
    const unread = messages.slice(answered + 1).filter(({ id }) => !this.read.has(id)).length;
    const label = unread ? msg(str`Chat, ${unread} unread`) : msg('Chat');
    return html`
      <button
        class="icon-button chat-button"
        aria-label=${label}
        title=${label}
        aria-expanded=${this.isOpen}
        @click=${() => this.show(!this.isOpen)}
      >
        ${icon('comment')} ${unread ? html`<span class="unread">${unread}</span>` : nothing}
      </button>
    `;
  }

  panel(): unknown {
    const { room } = this;
    if (!room || !this.isOpen) return nothing;
    const close = () => void this.show(false);
    const rooms = { players: msg('Players'), spectators: msg('Spectators') };
    const choice = segments({
      name: 'chat-room',
      legend: msg('Chat'),
      options: Object.entries(rooms) as [RoomKind, string][],
      chosen: room.kind,
      choose: (kind) => this.join(kind),
    });
    const title = room.kind === 'players' ? msg('Chat') : msg("Spectators' chat");
    return html`
      <div
        class="chat-panel card"
        @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && close()}
      >
        <header>
          ${this.mayChoose ? choice : html`<h2 class="small-heading">${title}</h2>`}
          ${iconButton('close', msg('Close'), close)}
        </header>
        <hb-chat .room=${room}></hb-chat>
      </div>
    `;
  }

  private join(kind: RoomKind): void {
    this.room?.close();
    this.room = new ChatRoom(kind, this.gameId);
    this.room.subscribe(() => this.host.requestUpdate());
    this.host.requestUpdate();
  }

  private async show(isOpen: boolean): Promise<void> {
    const { host } = this;
    this.isOpen = isOpen;
    host.requestUpdate();
    await host.updateComplete;
    await host.querySelector<LightElement>('hb-chat')?.updateComplete;
    host.querySelector<HTMLElement>(isOpen ? 'hb-chat input' : '.chat-button')?.focus();
  }
}
