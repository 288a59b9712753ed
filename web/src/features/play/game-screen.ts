import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import '../../widgets/board/promotion';
import type { Marks } from '../../widgets/board/squares';
import { opposite, type Color, type Promotion } from '../../core/chess/piece';
import type { Square } from '../../core/chess/square';
import { halfView } from '../../domain/game/half-view';
import { PlyCursor } from '../../domain/game/ply-cursor';
import { MoveBuilder } from '../../domain/game/move-builder';
import type { LiveGame } from '../../domain/game/live-game';
import { awaitRatingChanges, type RatingChanges } from '../../domain/game/rating-changes';
import { readoutNamed, READOUTS, type Readout } from '../../domain/game/readouts';
import { gameTypeLabel } from '../../domain/game/rulesets';
import { sideOf } from '../../domain/game/side';
import { cluesFrom } from '../../domain/moderator/clues';
import type { Action, Frame } from '../../core/protocol/frames';
import { identity } from '../../platform/net/identity';
import { watch } from '../../platform/state/watch';
import { preferences } from '../../platform/storage/preferences';
import { LightElement } from '../../platform/ui/element';
import './actions';
import type { Announcer } from './announcer';
import { boardCover } from './board-cover';
import { FocusKeeper } from '../../widgets/play-area/focus-keeper';
import '../../widgets/play-area/game-board';
import { GameChat } from './game-chat';
import { moderatorPanel } from './panel/moderator-panel';
import { moveEntry } from '../../widgets/play-area/move-entry';
import { promptBanner, ratingSentence } from './panel/prompt-banner';
import { sightChoice, type Sight } from './panel/sight-choice';
import { stepByKey, stepper } from './panel/stepper';
import { tally } from '../../widgets/play-area/tally';
import { reportOpponent } from './report-opponent';
import { seat } from './seat';
import '../../widgets/play-area/layout.css';
import './layout/parts.css';
import './layout/one-column.css';
import './layout/two-columns.css';

/**
 * Lays out a game whose first frame has arrived, and turns gestures into commands.
 *
 * @fires seat-taken - When a visitor has become a player.
 */
@customElement('hb-game-screen')
export class GameScreen extends LightElement {
  @property({ attribute: false }) game!: LiveGame;
  @property({ attribute: false }) announcer!: Announcer;
  /** Set if it replaces a screen that may have had the focus. */
  @property({ type: Boolean }) takesFocus = false;

  @state() private flipped = false;
  @state() private sight: Sight = 'all';
  /** Whether the field for moves has the focus. Notices are then shown beside it. */
  @state() private typing = false;
  @state() private ratingChanges: RatingChanges = {};
  @query('.prompt h2') private headline!: HTMLElement;
  private moveBuilder!: MoveBuilder;
  private cursor!: PlyCursor;
  private readonly chat = new GameChat(this);
  private shownStatus?: Frame['status'];
  private readonly focusKeeper = new FocusKeeper(this, () =>
    this.playing ? this.querySelector('hb-board') : this.headline,
  );

  constructor() {
    super();
    watch(this, () => this.game);
    watch(this, () => this.moveBuilder);
    watch(this, () => this.cursor);
    watch(this, () => preferences);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const options = { signal: this.whileConnected };
    const step = (key: KeyboardEvent) => {
      if (this.game.replay) stepByKey(this.cursor, key);
    };
    const trackTyping = ({ type, target }: FocusEvent) => {
      this.typing = type === 'focusin' && (target as Element).closest('.move-entry') !== null;
    };
    window.addEventListener('keydown', step, options);
    this.addEventListener('focusin', trackTyping, options);
    this.addEventListener('focusout', trackTyping, options);
    this.addEventListener('low-time', () => this.announcer.play('low-time'), options);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (this.game.frame) this.chat.follow(this.game.id, this.game.frame);
    if (!changed.has('game')) return;
    this.moveBuilder = new MoveBuilder(this.game, () => preferences.current.hints);
    this.cursor = new PlyCursor(this.game);
    this.game.subscribe(() => this.moveBuilder.follow());
  }

  protected override render(): unknown {
    const { game, cursor, playing, ratingChanges } = this;
    const { frame } = game;
    if (!frame) return nothing;
    const near = this.flipped ? opposite(sideOf(frame)) : sideOf(frame);
    const timing = { at: game.receivedAt, frozenAt: game.frozenAt };
    const typing = playing && this.typing;
    const asides = {
      notice: typing ? '' : game.notice,
      premove: this.moveBuilder.premove,
      ratingChange: ratingChanges[sideOf(frame)],
    };

    const report = near === frame.you ? reportOpponent(game.id, frame) : nothing;
    return html`
      <h1 class="visually-hidden">${msg(str`Game: ${gameTypeLabel(frame)}`)}</h1>
      ${promptBanner(game, frame, asides)}
      ${seat(frame, timing, opposite(near), 'far', ratingChanges, report)}
      ${this.board(frame, near)}
      ${seat(frame, timing, near, 'near', ratingChanges, this.chat.button())} ${this.chat.panel()}
      ${game.replay && stepper(cursor, () => (this.flipped = !this.flipped))}
      ${playing ? moveEntry((text) => this.type(text), typing ? game.notice : '') : nothing}
      <hb-actions
        .gameId=${game.id}
        .frame=${frame}
        @game-action=${({ detail }: CustomEvent<Action>) => this.act(detail)}
      ></hb-actions>
      ${this.choosesSight ? sightChoice(frame, this.sight, this.chooseSight) : nothing}
      ${tally(frame)} ${moderatorPanel(game, cursor, playing, this.readOut)}
    `;
  }

  protected override firstUpdated(): void {
    if (this.takesFocus) this.focusKeeper.restore();
  }

  protected override updated(): void {
    const { frame } = this.game;
    if (!frame || frame.status === this.shownStatus) return;
    if (this.shownStatus === 'active') this.showResult();
    if (frame.status === 'finished' && frame.rated && frame.you) void this.showRatings(frame);
    this.shownStatus = frame.status;
  }

  private get playing(): boolean {
    const { frame } = this.game;
    return frame?.status === 'active' && frame.you !== null;
  }

  private get choosesSight(): boolean {
    const { frame } = this.game;
    return frame?.status === 'active' && frame.seesAll === true;
  }

  private readonly chooseSight = (sight: Sight): void => {
    this.sight = sight;
    if (sight !== 'all') this.flipped = sight === 'b';
  };

  private board(frame: Frame, orientation: Color): TemplateResult {
    const { game, moveBuilder, cursor, playing } = this;
    const isLive = playing && !cursor.inThePast;
    const half = this.choosesSight && this.sight !== 'all' && this.sight;
    return html`
      <hb-game-board
        .username=${identity.username}
        .gameId=${game.id}
        .frame=${frame}
        .diagram=${half ? halfView(cursor.diagram, half, frame) : cursor.diagram}
        .orientation=${orientation}
        .marks=${isLive ? this.marks(frame) : {}}
        .interactive=${playing}
        .dragRules=${isLive ? moveBuilder : undefined}
        @square-pick=${({ detail }: CustomEvent<Square>) => this.pick(detail)}
        @square-cancel=${() => moveBuilder.deselect()}
        @keydown=${(key: KeyboardEvent) => this.readOutByKey(key)}
      ></hb-game-board>
      ${boardCover(game.id, frame, () => this.emit('seat-taken'))}
      <div class="over-board">
        <hb-promotion
          .color=${frame.you ?? 'w'}
          .open=${moveBuilder.promoting}
          @promotion-pick=${({ detail }: CustomEvent<Promotion>) => moveBuilder.promote(detail)}
          @promotion-cancel=${() => moveBuilder.deselect()}
        ></hb-promotion>
      </div>
    `;
  }

  private marks({ touched, view, you }: Frame): Marks {
    const { selected, hints, refused, premove } = this.moveBuilder;
    const { transcript, pendingMove: pending } = this.game;
    const clues = cluesFrom(transcript.calls, view.board, you);
    return { ...clues, selected, hints, refused, touched: touched !== null, pending, premove };
  }

  private pick(square: Square): void {
    if (this.cursor.inThePast) this.cursor.goToLatest();
    else this.moveBuilder.pick(square);
  }

  private type(text: string): boolean {
    const readout = readoutNamed(text);
    if (readout) {
      this.readOut(readout);
      return true;
    }
    this.cursor.goToLatest();
    return this.moveBuilder.type(text);
  }

  private act(type: Action): void {
    if (type === 'takeback') this.cursor.goToLatest();
    this.game.send({ type });
  }

  private readonly readOut = ({ read }: Readout): void => {
    if (this.game.frame) this.announcer.say(read(this.game.frame, this.game));
  };

  /** The digits count the readouts from 1. */
  private readOutByKey({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): void {
    const readout = READOUTS[Number(key) - 1];
    if (readout && !altKey && !ctrlKey && !metaKey) this.readOut(readout);
  }

  private showResult(): void {
    // On a phone the field for moves is far enough down to hide the revealed board.
    this.scrollIntoView();
    // The board stops taking the focus, and a button that had it now means something else.
    if (this.querySelector(':focus:not(dialog *)')) this.headline.focus({ preventScroll: true });
  }

  private async showRatings(frame: Frame): Promise<void> {
    if (!identity.username) return;
    this.ratingChanges = await awaitRatingChanges(this.game.id, frame, this.whileConnected);
    const own = this.ratingChanges[sideOf(frame)];
    if (own && this.isConnected) this.announcer.say(ratingSentence(own));
  }
}
