import { msg } from '@lit/localize';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { opposite, type Color } from '../../core/chess/piece';
import '../components/info/eco-opening-bar';
import '../components/info/engine-panel';
import type { MotifEvents } from '../components/base/game-element';
import '../components/moves/branch-popover';
import '../components/moves/context-menu';
import type { ContextMenu } from '../components/moves/context-menu';
import '../components/moves/move-list';
import '../components/moves/toolbar';
import type { Verdict } from '../components/base/verdict';
import { undo } from '../../platform/net/undo';
import { watch } from '../../platform/state/watch';
import type { Game } from '../../domain/tree/model/contract';
import { LightElement } from '../../platform/ui/element';
import { icon, type IconName } from '../../platform/ui/icons';
import { Autoplay } from './autoplay';
import { handleKey } from './keys';
import type { SceneFilter } from './scene';
import './analysis-board';
import './layout.css';
import './viewer.css';

const PENS = { G: msg('Green'), R: msg('Red'), B: msg('Blue'), Y: msg('Yellow') };

/** Optional content that a page adds to the viewer, which positions it for each screen width. */
export interface Panels {
  /** Above the moves, or above everything in one column. */
  readonly banner?: unknown;
  /** A title, such as the players' names. */
  readonly heading?: unknown;
  /** What the moderator said, which is in sight together with the board. */
  readonly calls?: unknown;
  /** Text about the current move. */
  readonly commentary?: unknown;
  /** Figures for the whole game, which follow the commentary. */
  readonly summary?: unknown;
  /** Under the board. */
  readonly graph?: unknown;
  readonly extras?: unknown;
}

/** A game tree's board, move list and playback controls. It neither loads nor saves the game. */
@customElement('hb-viewer')
export class Viewer extends LightElement {
  @property({ attribute: false }) game!: Game;
  @property() orientation: Color = 'w';
  @property({ type: Number }) columns: 1 | 2 = 2;
  /** An opening book's address. Without one there is no opening bar. */
  @property() book?: string;
  @property({ attribute: false }) verdicts?: ReadonlyMap<number, Verdict>;
  /** The ids of moves that may not be deleted. */
  @property({ attribute: false }) kept: readonly number[] = [];
  /** Hides the tools that edit. */
  @property({ type: Boolean }) readOnly = false;
  @property({ attribute: false }) sceneFilter?: SceneFilter;
  @property({ attribute: false }) panels: Panels = {};

  @state() private flipped = false;
  @state() private pen: string | null = null;
  @query('hb-context-menu') private menu!: ContextMenu;
  private autoplay?: Autoplay;

  constructor() {
    super();
    watch(this, () => this.autoplay);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add('one-screen');
    const { flip, annotate, toggleAutoplay: autoplay, whileConnected: signal } = this;
    const onKey = (key: KeyboardEvent) =>
      handleKey(key, { game: this.game, flip, annotate, autoplay });
    window.addEventListener('keydown', onKey, { signal });
    signal.addEventListener('abort', () => this.autoplay?.stop());
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('orientation')) this.flipped = false;
    if (this.readOnly) this.pen = null;
    if (!changed.has('game')) return;
    this.pen = null;
    this.autoplay?.stop();
    this.autoplay = new Autoplay(this.game);
  }

  protected override render(): TemplateResult {
    const { game, verdicts, book } = this;
    const { banner, heading, calls, commentary, summary, graph, extras } = this.panels;
    const panel = (name: string, content: unknown) =>
      content ? html`<div class="viewer-${name}">${content}</div>` : nothing;
    return html`
      ${panel('banner', banner)} ${panel('heading', heading)}
      <hb-analysis-board
        .game=${game}
        .orientation=${this.flipped ? opposite(this.orientation) : this.orientation}
        .verdicts=${verdicts}
        .sceneFilter=${this.sceneFilter}
        .pen=${this.pen}
      ></hb-analysis-board>
      <div class="viewer-controls"><hb-toolbar .game=${game}></hb-toolbar>${this.tools()}</div>
      ${panel('calls', calls)}
      ${panel('commentary', commentary && [commentary, panel('summary', summary)])}
      ${panel('graph', graph)}
      <section class="viewer-moves card" aria-label=${msg('Moves')}>
        <hb-engine-panel .game=${game}></hb-engine-panel>
        ${book && html`<hb-eco-opening-bar data-empty=${msg('No opening named')} .game=${game} .book=${book}></hb-eco-opening-bar>`}
        <hb-move-list
          .game=${game}
          .verdicts=${verdicts}
          .columns=${this.columns}
          @motif-move-menu=${this.openMenu}
        ></hb-move-list>
        <hb-branch-popover .game=${game}></hb-branch-popover>
      </section>
      ${panel('extras', extras)}
      <hb-context-menu
        .game=${game}
        .kept=${this.kept}
        @motif-remove=${this.offerUndo}
      ></hb-context-menu>
    `;
  }

  private tools(): TemplateResult {
    const playing = this.autoplay?.playing ?? false;
    const pens = Object.entries(PENS).map(
      ([brush, name]) =>
        html`<button
          class="pen"
          aria-label=${name}
          aria-pressed=${brush === this.pen}
          data-brush=${brush}
          @click=${() => (this.pen = brush)}
        ></button>`,
    );
    const others = html`
      ${tool(playing ? 'pause' : 'play', playing ? msg('Pause') : msg('Auto'), this.toggleAutoplay)}
      ${tool('flip', msg('Flip'), this.flip)}
    `;
    if (this.readOnly) return html`<div class="viewer-tools">${others}</div>`;
    return html`<div class="viewer-tools">
      ${this.pen ? pens : [others, tool('note', msg('Annotate'), this.annotate)]}
      ${tool(this.pen ? 'close' : 'pen', this.pen ? msg('Done') : msg('Draw', { id: 'draw-on-board' }), this.togglePen)}
    </div>`;
  }

  private readonly flip = () => (this.flipped = !this.flipped);
  private readonly toggleAutoplay = () => this.autoplay?.toggle();

  private readonly togglePen = async () => {
    this.pen = this.pen ? null : 'G';
    // In one column the pens take the place of the step buttons, which may be out of sight.
    await this.updateComplete;
    for (const part of ['hb-analysis-board', '.viewer-tools .button']) {
      this.querySelector(part)?.scrollIntoView({ block: 'nearest' });
    }
  };

  private readonly annotate = () => {
    if (this.readOnly) return;
    this.autoplay?.stop();
    const list = this.querySelector('.viewer-moves')?.getBoundingClientRect();
    this.menu.open(this.game.getCurrentNodeId(), list && { x: list.left, y: list.bottom });
  };

  private readonly offerUndo = ({ detail }: CustomEvent<MotifEvents['motif-remove']>) =>
    undo.offer(detail.notice, detail.undo, this.whileConnected);

  private readonly openMenu = (request: CustomEvent<MotifEvents['motif-move-menu']>) => {
    if (this.readOnly) return;
    request.preventDefault();
    this.menu.open(request.detail.nodeId, request.detail);
  };
}

function tool(name: IconName, label: string, press: () => unknown): TemplateResult {
  return html`<button class="button" @click=${press}>${icon(name)}${label}</button>`;
}
