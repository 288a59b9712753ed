import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { MAX_MESSAGE_LENGTH, type ChatMessage, type Mute } from '../../core/protocol/chat';
import type { Complaint } from '../../core/protocol/moderation';
import { AsyncResource } from '../../platform/net/async-resource';
import { listMutes, unmute, type ChatRoom } from '../../platform/net/chat-room';
import { messageOf } from '../../platform/net/http';
import { identity, isUnchosen } from '../../platform/net/identity';
import { signInAddress } from '../../platform/router/way-back';
import { watch } from '../../platform/state/watch';
import { formatMoment } from '../../platform/ui/dates';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import '../report/report-dialog';
import './chat.css';

/** A room's messages and the field for writing one. An author's name opens Mute and Report. */
@customElement('hb-chat')
export class Chat extends LightElement {
  @property({ attribute: false }) room!: ChatRoom;
  @state() private chosen: ChatMessage | null = null;
  @state() private reported: ChatMessage | null = null;
  @state() private problem = '';
  @query('input') private field!: HTMLInputElement | null;
  private readonly mutes = new AsyncResource(listMutes);

  private readonly sending = new FormSubmission(this, async (field) => {
    const typed = field('text', 'as typed');
    if (!typed.trim()) return;
    await this.room.say(typed);
    // Keep whatever was typed while this was on its way.
    if (this.field?.value.startsWith(typed))
      this.field.value = this.field.value.slice(typed.length);
  });

  constructor() {
    super();
    watch(this, () => this.room);
    watch(this, () => this.mutes);
  }

  protected override render(): TemplateResult {
    const { messages, isOnline } = this.room;
    const problem = this.sending.problem || this.problem;
    const empty = isOnline ? msg('Nobody has written yet.') : msg('Connecting…');
    return html`
      <div class="chat-messages" role="log" aria-label=${msg('Chat')} tabindex="0">
        <div>
          ${messages.length === 0 ? html`<p class="muted">${empty}</p>` : nothing}
          ${repeat(
            messages,
            ({ id }) => id,
            (message) => this.line(message),
          )}
        </div>
      </div>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`} ${this.form()}
      ${this.muted()} ${this.reported && this.reportDialog(this.reported)}
    `;
  }

  private line(message: ChatMessage): TemplateResult {
    const { id, name, username, text, at, own, held } = message;
    const isChosen = this.chosen?.id === id;
    const shown = html`<bdi
      >${username || isUnchosen(name) ? name : msg(str`${name} (guest)`)}</bdi
    >`;
    const choose = () => (this.chosen = isChosen ? null : message);
    return html`<p title=${formatMoment(at)}>
      ${own ? html`<b class="chat-own">${msg('You')}</b>` : html`<button class="chat-author" aria-expanded=${isChosen} @click=${choose}>${shown}</button>`}
      <bdi>${text}</bdi>
      ${held ? html`<small class="muted">${msg('You see everything, so this waits until the games in play have ended.')}</small>` : nothing}
      ${
        isChosen
          ? html`<span class="chat-choices">
              <button class="button" @click=${() => this.change(this.room.mute(message))}>
                ${msg('Mute')}
              </button>
              <button class="button" @click=${() => (this.reported = message)}>
                ${msg('Report')}
              </button>
            </span>`
          : nothing
      }
    </p>`;
  }

  private form(): TemplateResult {
    if (this.room.kind !== 'players' && !identity.username) {
      return html`<a class="button" href=${signInAddress()}>${msg('Sign in to write')}</a>`;
    }
    return html`<form @submit=${this.sending.submit}>
      <input
        class="input"
        name="text"
        aria-label=${msg('Message')}
        maxlength=${MAX_MESSAGE_LENGTH}
        autocomplete="off"
        enterkeyhint="send"
      />
      <button class="button" aria-disabled=${this.sending.busy}>${msg('Send')}</button>
    </form>`;
  }

  private muted(): unknown {
    const mutes = this.mutes.value ?? [];
    if (mutes.length === 0) return nothing;
    const button = (mute: Mute) =>
      html`<button class="button" @click=${() => this.change(unmute(mute))}>
        ${msg(str`Unmute ${mute.name}`)}
      </button>`;
    return html`<details>
      <summary class="muted">${msg('Muted players')}</summary>
      <span class="chat-choices">${mutes.map(button)}</span>
    </details>`;
  }

  private reportDialog(message: ChatMessage): TemplateResult {
    return html`<hb-report-dialog
      .name=${message.name}
      .quote=${message.text}
      .send=${(complaint: Complaint) => this.room.report(message, complaint)}
      @dismiss=${() => (this.reported = this.chosen = null)}
    ></hb-report-dialog>`;
  }

  private async change(request: Promise<void>): Promise<void> {
    this.chosen = null;
    this.field?.focus();
    this.problem = await request.then(() => '', messageOf);
    await this.mutes.load();
  }
}
