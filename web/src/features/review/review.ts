import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { site } from '../../platform/router/site';
import { lineOf } from '../../domain/board-position/line';
import { onShow } from '../../domain/board-position/shown-position';
import './send-to-board';
import type { Color } from '../../core/chess/piece';
import '../../widgets/components/info/player-header';
import type { MotifEvents } from '../../widgets/components/base/game-element';
import '../../widgets/components/position/fen-area';
import '../../widgets/components/position/position-setup';
import { describeOutcome } from '../../domain/game/outcome';
import { DEFAULT_RULES, kindOf } from '../../domain/game/rulesets';
import { OPENINGS_URL } from '../../platform/net/review';
import type { Analysis } from '../../core/protocol/review';
import { watch } from '../../platform/state/watch';
import type { Game } from '../../domain/tree/model/contract';
import { attachEngine } from '../../domain/tree/engine';
import { createGame } from '../../domain/tree/game';
import { LightElement } from '../../platform/ui/element';
import { sheet } from '../../platform/ui/dialog';
import type { Lens } from '../../widgets/viewer/scene';
import '../../widgets/viewer/viewer';
import type { Panels } from '../../widgets/viewer/viewer';
import { accuracy } from './analysis/accuracy';
import { graph } from './analysis/graph';
import { remark } from './analysis/move-feedback';
import { serverEngine } from './analysis/server-engine';
import { turningPoints } from './analysis/turning-points';
import { hearing } from './blind/calls-panel';
import { lensFor } from './blind/blind-filter';
import type { Sight } from './model/position-calls';
import { exportChoices } from './dialogs/export';
import './dialogs/play-from-here';
import { FairReview } from './fair/fair-review';
import { fairLens } from './fair/fair-filter';
import { fairRemark, fairSwitch } from './fair/panel';
import { fairSummary } from './fair/summary';
import type { Progress } from './model/analysis-poller';
import type { Study } from './model/review-model';
import './review.css';

const DIALOGS = { play: 'Play from here', position: 'Position', export: 'Export' } as const;

/** The viewer with all that a finished game adds to it. Whoever gives it a study keeps the edits. */
@customElement('hb-review')
export class Review extends LightElement {
  @property({ attribute: false }) study!: Study;
  @property({ attribute: false }) progress?: Progress<Analysis>;
  /** A line about the saving of edits. */
  @property({ attribute: false }) footnote: unknown;

  @state() private sight: Sight = 'whole';
  @state() private chosenSide?: Color;
  @state() private dialog: keyof typeof DIALOGS | null = null;
  /** A position that the reviewer has loaded, shown in place of the game. */
  @state() private scratch: Game | null = null;
  private fair?: FairReview;
  private engine?: { readonly inputs: readonly unknown[]; readonly detach: () => void };

  constructor() {
    super();
    watch(this, () => this.study);
    watch(this, () => this.progress);
    watch(this, () => this.fair);
    watch(this, () => this.fair?.progress);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.engine?.detach();
    this.engine = undefined;
    onShow.set(null);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('study')) {
      const offered = site.hasFairReview && this.study.record.mode === 'blind';
      this.fair = offered ? new FairReview(this.study, this.whileConnected) : undefined;
      this.scratch = null;
    }
    const inputs = [this.game, this.study.analysis];
    if (!this.isConnected || this.engine?.inputs.every((input, i) => input === inputs[i])) return;
    this.engine?.detach();
    const engine = serverEngine(this.scratch ? undefined : this.study);
    const { game } = this;
    const ties = [
      attachEngine(game, engine),
      game.subscribe('cursor', () => onShow.set(lineOf(game))),
    ];
    this.engine = { inputs, detach: () => ties.forEach((untie) => untie()) };
  }

  protected override render(): TemplateResult {
    const { dialog } = this;
    const study = this.scratch ? undefined : this.study;
    return html`
      <h1 class="unseen">Review</h1>
      <hb-viewer
        .game=${this.game}
        .orientation=${this.orientation}
        .book=${OPENINGS_URL}
        .verdicts=${study?.verdicts}
        .kept=${study?.line ?? []}
        .lens=${study && this.lens(study)}
        .panels=${study ? this.studyPanels(study) : this.scratchPanels()}
      ></hb-viewer>
      ${dialog && sheet(DIALOGS[dialog], this.dialogContent(), this.closeDialog)}
    `;
  }

  private get game(): Game {
    return this.scratch ?? this.study.game;
  }

  private get orientation(): Color {
    return this.chosenSide ?? this.study.you ?? 'w';
  }

  private lens(study: Study): Lens {
    const lens = lensFor(study, this.sight);
    return this.fair ? fairLens(this.fair, this.sight, lens) : lens;
  }

  private studyPanels(study: Study): Panels {
    const { fair } = this;
    const look = (sight: Sight) => {
      this.sight = sight;
      if (sight !== 'whole') this.chosenSide = sight;
    };
    return {
      heading: html`<hb-player-header .game=${study.game}></hb-player-header>
        <p class="occasion aside">${occasionOf(study)}</p>`,
      commentary: html`${fair && fairSwitch(fair)}
      ${fair?.isShown ? fairRemark(fair, this.sight) : remark(study)}
      ${study.record.mode === 'blind' ? hearing(study, this.sight, look) : turningPoints(study)}`,
      graph: graph(study, this.progress),
      extras: html`${fair?.isShown ? fairSummary(fair) : accuracy(study)}${this.actions()}
        <p class="footnote aside" role="status">${this.footnote}</p>`,
    };
  }

  private scratchPanels(): Panels {
    return {
      heading: html`<div class="remark">
        <h2>Your own position</h2>
        <p>
          Moves made here are not saved.
          <button class="link-button" @click=${() => (this.scratch = null)}>
            Back to the game
          </button>
        </p>
      </div>`,
      extras: this.actions(),
    };
  }

  private actions(): TemplateResult {
    const buttons = (Object.keys(DIALOGS) as (keyof typeof DIALOGS)[]).map(
      (name) =>
        html`<button class="button" @click=${() => (this.dialog = name)}>${DIALOGS[name]}</button>`,
    );
    return html`<div class="review-actions">${buttons}</div>
      <hb-send-to-board></hb-send-to-board>`;
  }

  private dialogContent(): TemplateResult {
    const { game, study } = this;
    if (this.dialog === 'export') {
      return exportChoices(game, study.analysis && !this.scratch ? study.record.id : undefined);
    }
    if (this.dialog === 'play') {
      return html`<hb-play-on
        fen=${game.getCurrentFen()}
        mode=${study.record.mode}
        .rules=${study.record.rules ?? DEFAULT_RULES}
      ></hb-play-on>`;
    }
    return html`
      <hb-fen-area .game=${game} @motif-fen-load=${this.loadPosition}></hb-fen-area>
      <hb-position-setup
        .game=${game}
        .orientation=${this.orientation}
        @motif-fen-load=${this.loadPosition}
        @motif-position-done=${this.closeDialog}
      ></hb-position-setup>
    `;
  }

  private readonly loadPosition = ({ detail }: CustomEvent<MotifEvents['motif-fen-load']>) => {
    this.scratch = createGame(detail.fen);
    this.closeDialog();
    window.scrollTo(0, 0);
  };

  private readonly closeDialog = () => {
    // Closing it, before it is removed, gives the focus back to the button that opened it.
    this.querySelector<HTMLDialogElement>('.sheet')?.close();
    this.dialog = null;
  };
}

function occasionOf({ record, you, game }: Study): string {
  const { source, mode, result, reason } = record;
  const { event, date } = game.getRecord();
  const facts =
    source === 'import' || result === '*' || !reason
      ? [mode === 'blind' ? kindOf(record) : undefined, event, date?.replaceAll('.??', '')]
      : [kindOf(record), describeOutcome(result, reason, you)];
  return facts.filter((fact) => fact && !fact.startsWith('?')).join(' · ') || 'Imported game';
}
