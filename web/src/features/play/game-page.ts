import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { router } from '../../platform/router/router';
import { LiveGame, type GameListener } from '../../domain/game/live-game';
import { promptFor } from '../../domain/game/prompt';
import { identity } from '../../platform/net/identity';
import { signInAddress } from '../../platform/router/way-back';
import { watch } from '../../platform/state/watch';
import { lastSession } from '../../platform/storage/last-session';
import { LightElement } from '../../platform/ui/element';
import { message, NEW_GAME_LINK } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { Announcer } from './announcer';
import './game-screen';

/** Holds a game's connection for as long as its page is open. */
@customElement('hb-game-page')
export class GamePage extends LightElement {
  @property() gameId = '';
  @state() private game!: LiveGame;
  @state() private watchesOwnGame = false;
  private readonly announcer = new Announcer();
  private hasReconnected = false;

  constructor() {
    super();
    watch(this, () => this.game);
    watch(this, () => this.announcer);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.game = this.connect();
    this.announcer.start(this.whileConnected);
    const unsubscribe = identity.subscribe(() => this.reconnect());
    this.whileConnected.addEventListener('abort', unsubscribe);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.game.close();
  }

  protected override render(): TemplateResult {
    const { game, announcer } = this;
    const screen = html`<hb-game-screen
      class="one-screen play-area"
      .game=${game}
      .announcer=${announcer}
      .takesFocus=${this.hasReconnected}
      @seat-taken=${() => this.reconnect()}
    ></hb-game-screen>`;
    const isShown = game.frame && game.connectionState !== 'missing' && !this.signedOutPlayer;
    return html`${isShown ? keyed(game, screen) : this.placeholder()} ${announcer.liveRegion}`;
  }

  protected override updated(): void {
    const { frame, connectionState } = this.game;
    setTitle(frame ? promptFor(frame, connectionState, []).headline : msg('Game'));
  }

  /** The account that this browser was signed in to, if the game is waiting for them. */
  private get signedOutPlayer(): string | undefined {
    const { frame } = this.game;
    const isUnfinished = frame?.status === 'active' || frame?.status === 'waiting';
    if (!isUnfinished || frame.you || this.watchesOwnGame) return undefined;
    const { name, hasAccount } = lastSession.ended ?? {};
    const isSeated = Object.values(frame.seats).some((seat) => seat?.username === name);
    return hasAccount && isSeated ? name : undefined;
  }

  private signInOffer(name: string): TemplateResult {
    return message(
      msg('You are signed out'),
      msg(str`This game goes on meanwhile. Sign in as ${name} to play it.`),
      html`<a class="button primary" href=${signInAddress()}>${msg('Sign in')}</a>
        <button class="link-button" @click=${() => (this.watchesOwnGame = true)}>
          ${msg('Only watch')}
        </button>`,
    );
  }

  private placeholder(): TemplateResult {
    const { signedOutPlayer } = this;
    if (signedOutPlayer) return this.signInOffer(signedOutPlayer);
    switch (this.game.connectionState) {
      case 'missing':
        return message(
          msg('No such game'),
          msg('Check that you have the whole link.'),
          NEW_GAME_LINK,
        );
      case 'reconnecting':
        return message(
          msg('No answer from the server'),
          msg('Stay on this page. It keeps trying.'),
        );
      default:
        return message(msg('Setting the table…'), msg('The game appears in a moment.'));
    }
  }

  private connect(): LiveGame {
    const listener: GameListener = {
      onNewCalls: (calls) => this.announcer.call(calls),
      onRematch: (id) => router.go(`/g/${id}`),
      // It may have been taken in another tab.
      onSeatTaken: () => {
        if (identity.token) this.reconnect();
      },
    };
    return new LiveGame(this.gameId, listener, this.hasReconnected);
  }

  /** A socket's role is fixed when it opens, so a new seat or a new player needs a new one. */
  private reconnect(): void {
    this.hasReconnected = true;
    this.game.close();
    this.game = this.connect();
  }
}
