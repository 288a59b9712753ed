import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { RoomKind } from '../../core/protocol/chat';
import type { Frame } from '../../core/protocol/frames';
import { ChatRoom } from '../../platform/net/chat-room';
import { site } from '../../platform/router/site';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { icon, iconButton } from '../../platform/ui/icons';
import { segments } from '../../platform/ui/segments';
import '../../widgets/chat/chat';
import './game-chat.css';

/** A house bot does not talk, so its opponent has no chat. */
export function gameChat(gameId: string, frame: Frame): unknown {
  const { status, seats, you } = frame;
  const hasBegun = status === 'active' || status === 'finished';
  if (!site.hasChat || !hasBegun || (you && (seats.w?.bot || seats.b?.bot))) return nothing;
  return html`<hb-game-chat
    .gameId=${gameId}
    .kind=${you ? 'players' : 'spectators'}
    .mayChoose=${you !== null && status === 'finished'}
  ></hb-game-chat>`;
}

/** A button that counts unread messages, and opens the chat in a corner of the page. */
@customElement('hb-game-chat')
export class GameChat extends LightElement {
  @property() gameId = '';
  @property() kind: RoomKind = 'players';
  /** After the game, its players can read what the spectators wrote. */
  @property({ type: Boolean }) mayChoose = false;
  @state() private room!: ChatRoom;
  @state() private isOpen = false;
  private readonly read = new Set<string>();

  constructor() {
    super();
    watch(this, () => this.room);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.room = new ChatRoom(this.kind, this.gameId);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.room.close();
  }

  protected override render(): TemplateResult {
    const { messages } = this.room;
    if (this.isOpen) messages.forEach(({ id }) => this.read.add(id));
    const answered = messages.findLastIndex(({ own }) => own);
    const unread = messages.slice(answered + 1).filter(({ id }) => !this.read.has(id)).length;
    const label = unread ? msg(str`Chat, ${unread} unread`) : msg('Chat');
    return html`
      <button
        class="icon-button"
        aria-label=${label}
        title=${label}
        aria-expanded=${this.isOpen}
        @click=${() => this.show(!this.isOpen)}
      >
        ${icon('comment')} ${unread ? html`<span class="unread">${unread}</span>` : nothing}
      </button>
      ${this.isOpen ? this.panel() : nothing}
    `;
  }

  private panel(): TemplateResult {
    const close = () => void this.show(false);
    const rooms = { players: msg('Players'), spectators: msg('Spectators') };
    const choice = segments({
      name: 'chat-room',
      legend: msg('Chat'),
      options: Object.entries(rooms) as [RoomKind, string][],
      chosen: this.room.kind,
      choose: (kind) => {
        this.room.close();
        this.room = new ChatRoom(kind, this.gameId);
      },
    });
    return html`
      <div
        class="chat-panel card"
        @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && close()}
      >
        <header>
          ${this.mayChoose ? choice : html`<h2 class="small-heading">${this.kind === 'players' ? msg('Chat') : msg("Spectators' chat")}</h2>`}
          ${iconButton('close', msg('Close'), close)}
        </header>
        <hb-chat .room=${this.room}></hb-chat>
      </div>
    `;
  }

  private async show(isOpen: boolean): Promise<void> {
    this.isOpen = isOpen;
    await this.updateComplete;
    await this.querySelector<LightElement>('hb-chat')?.updateComplete;
    this.querySelector<HTMLElement>(isOpen ? 'hb-chat input' : '.icon-button')?.focus();
  }
}
