import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { inbox } from '../../domain/inbox/inbox';
import { addressOf, headlineOf, type News } from '../../domain/inbox/news';
import { push } from '../../domain/inbox/push';
import { Summons } from '../../domain/inbox/summons';
import { identity } from '../../platform/net/identity';
import { router } from '../../platform/router/router';
import { signInAddress } from '../../platform/router/way-back';
import { watch } from '../../platform/state/watch';
import { modalDialog } from '../../platform/ui/dialog';
import { LightElement } from '../../platform/ui/element';
import { icon, iconButton } from '../../platform/ui/icons';
import { challengeList, gameList } from './lists';
import { pushSwitch } from './push-switch';
import './inbox.css';

const NEWS_MS = 8000;
const GAME_PAGE = /^\/g\/([\w-]+)/;

/** The masthead's bell, the inbox that it opens, and a line of news that shows by itself. */
@customElement('hb-inbox')
export class InboxButton extends LightElement {
  @state() private isOpen = false;
  private shownNews: News | null = null;
  private newsTimer?: ReturnType<typeof setTimeout>;

  constructor() {
    super();
    watch(this, () => inbox);
    watch(this, () => push);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const signal = this.whileConnected;
    const summons = new Summons(signal);
    inbox.onNews = (news, isOnScreen) => summons.hear(news, isOnScreen);
    const changePlayer = () => {
      this.follow();
      void push.check();
    };
    signal.addEventListener('abort', identity.subscribe(changePlayer));
    identity.onGuestKept = () => this.follow();
    signal.addEventListener(
      'abort',
      router.subscribe(() => this.follow()),
    );
    const comeBack = () => {
      // The player may have moved in another tab, or on another device.
      if (!document.hidden) inbox.refresh();
      this.timeNews();
    };
    document.addEventListener('visibilitychange', comeBack, { signal });
    changePlayer();
  }

  protected override render(): TemplateResult {
    const { waiting, news } = inbox;
    const label = waiting ? msg(str`Inbox: ${waiting} waiting`) : msg('Inbox');
    return html`
      <button class="icon-button bell" aria-label=${label} title=${label} @click=${this.open}>
        ${icon('bell')} ${waiting ? html`<span class="bell-count">${waiting}</span>` : nothing}
      </button>
      <div aria-live="polite">${news && newsLine(news)}</div>
      ${this.isOpen ? modalDialog(msg('Inbox'), contents(), () => (this.isOpen = false)) : nothing}
    `;
  }

  protected override updated(): void {
    if (inbox.news === this.shownNews) return;
    this.shownNews = inbox.news;
    this.timeNews();
  }

  /** News passes only while it can be read. */
  private timeNews(): void {
    clearTimeout(this.newsTimer);
    if (inbox.news && !inbox.isNewsLasting && !document.hidden) {
      this.newsTimer = setTimeout(inbox.dismiss, NEWS_MS);
    }
  }

  private follow(): void {
    this.isOpen = false;
    inbox.follow(identity.token, GAME_PAGE.exec(router.path)?.[1]);
  }

  private readonly open = (): void => {
    this.isOpen = true;
    inbox.dismiss();
    inbox.refresh();
  };
}

function newsLine(news: News): TemplateResult {
  return html`<div class="news-line card">
    <a href=${addressOf(news)}>${headlineOf(news)}</a>
    ${iconButton('close', msg('Dismiss'), inbox.dismiss)}
  </div>`;
}

function contents(): TemplateResult {
  const { challenges, toMove, others } = inbox;
  const isEmpty = challenges.length + toMove.length + others.length === 0;
  const empty = identity.username
    ? msg(html`<a href="/">Challenge someone</a> by their username.`)
    : msg(html`With <a href=${signInAddress()}>an account</a>, others can challenge you by name.`);
  return html`
    ${isEmpty ? html`<p class="muted">${msg('Nothing is waiting for you.')} ${empty}</p>` : nothing}
    ${challengeList(challenges)} ${gameList(msg('Your move'), toMove)}
    ${gameList(msg('In progress'), others)} ${pushSwitch()}
  `;
}
