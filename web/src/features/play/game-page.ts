import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { router } from '../../platform/router/router';
import { LiveGame } from '../../domain/game/live-game';
import { promptFor } from '../../domain/game/prompt';
import { stopSpeaking, speak } from '../../domain/moderator/voice';
import { identity } from '../../platform/net/identity';
import { watch } from '../../platform/state/watch';
import { preferences } from '../../platform/storage/preferences';
import { LightElement } from '../../platform/ui/element';
import { message, NEW_GAME_LINK } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import './game-screen';

/** Holds a game's connection for as long as its page is open. */
@customElement('hb-game-page')
export class GamePage extends LightElement {
  @property() gameId = '';
  @state() private game!: LiveGame;

  constructor() {
    super();
    watch(this, () => this.game);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.game = this.connect();
    const unsubscribe = identity.subscribe(() => this.reconnect());
    this.whileConnected.addEventListener('abort', unsubscribe);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.game.close();
    stopSpeaking();
  }

  protected override render(): unknown {
    const { game } = this;
    if (!game.frame || game.connectionState === 'missing') return this.placeholder();
    const screen = html`<hb-game-screen
      .game=${game}
      @seat-taken=${() => this.reconnect()}
    ></hb-game-screen>`;
    return keyed(game, screen);
  }

  protected override updated(): void {
    const { frame, connectionState } = this.game;
    setTitle(frame ? promptFor(frame, connectionState, []).headline : 'Game');
  }

  private placeholder(): TemplateResult {
    switch (this.game.connectionState) {
      case 'missing':
        return message('No such game', 'Check that you have the whole link.', NEW_GAME_LINK);
      case 'reconnecting':
        return message('No answer from the server', 'Stay on this page. It keeps trying.');
      default:
        return message('Setting the table…', 'The game appears in a moment.');
    }
  }

  private connect(): LiveGame {
    return new LiveGame(this.gameId, {
      onNewCalls: (calls) => {
        if (preferences.current.voice) speak(calls);
      },
      onRematch: (id) => router.go(`/g/${id}`),
      // It may have been taken in another tab.
      onSeatTaken: () => {
        if (identity.token) this.reconnect();
      },
    });
  }

  /** A socket's role is fixed when it opens, so a new seat or a new player needs a new one. */
  private reconnect(): void {
    this.game.close();
    this.game = this.connect();
  }
}
