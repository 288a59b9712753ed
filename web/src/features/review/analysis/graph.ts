import { msg, str } from '@lit/localize';
import { html, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { faultOf, formatScore, type Fault } from '../../../widgets/components/base/verdict';
import type { Analysis, JudgedPly } from '../../../core/protocol/review';
import { moveLabel, moverOf } from '../../../domain/tree/model/lines';
import type { ReviewModel } from '../model/review-model';
import type { AnalysisPoller } from '../model/analysis-poller';
import './graph.css';

/** Extra vertical range, so that the dot on a won position is not clipped. */
const HEADROOM = 1.14;

export interface GraphPoint {
  readonly ply: number;
  /** From -1 if Black wins to 1 if White does. */
  readonly lead: number;
  readonly fault?: Fault;
}

/** A graph of the engine's scores, or a progress bar until the analysis is ready. */
export function graph(model: ReviewModel, progress?: AnalysisPoller<Analysis>): TemplateResult {
  const { analysis, playedPly, record } = model;
  if (!analysis) return notAnalysed(progress);
  if (analysis.plies.length === 0)
    return html`<div class="graph waiting card">${msg('No moves were played.')}</div>`;
  const whiteBegan = moverOf({ fen: record.startFen }) === 'b';
  const points = () =>
    analysis.plies.map((judged, index) => ({
      ply: judged.ply,
      lead: winningChances(judged, (index % 2 === 0) === whiteBegan),
      fault: faultOf(judged),
    }));
  return chanceGraph(model, points, [analysis], formatScore(analysis.plies[playedPly - 1] ?? {}));
}

/** White's winning chances through the game. It is drawn again only when a source changes. */
export function chanceGraph(
  model: ReviewModel,
  points: () => readonly GraphPoint[],
  sources: unknown[],
  score: string,
): TemplateResult {
  const { playedPly } = model;
  const { length } = model.record.moves;
  const seek = ({ currentTarget, clientX }: MouseEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    model.goToPly(Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * length));
  };
  const node = model.game.getNodes()[model.line[playedPly] ?? 0];
  return html`
    <div class="graph card">
      <svg
        viewBox="0 ${-HEADROOM} ${length} ${2 * HEADROOM}"
        preserveAspectRatio="none"
        role="slider"
        tabindex="0"
        aria-label=${msg('Evaluation graph')}
        aria-valuemin="0"
        aria-valuemax=${length}
        aria-valuenow=${playedPly}
        aria-valuetext="${node && moveLabel(node)} ${score}"
        @click=${seek}
        @pointermove=${(drag: PointerEvent) => drag.buttons === 1 && seek(drag)}
      >
        ${guard(sources, () => curve(points(), length))}
        <path class="cursor" d="M${playedPly} -2v4" />
      </svg>
    </div>
  `;
}

/** Returns a value from -1 (Black wins) to 1 (White wins). */
export function winningChances({ cp, mate }: Pick<JudgedPly, 'cp' | 'mate'>, whiteMoved: boolean) {
  if (mate === 0) return whiteMoved ? 1 : -1;
  return mate === null ? 2 / (1 + Math.exp(-0.00368208 * (cp ?? 0))) - 1 : Math.sign(mate);
}

function curve(points: readonly GraphPoint[], length: number): TemplateResult {
  const heights = points.map(({ lead }) => (-lead).toFixed(3));
  const line = `M0 ${heights[0] ?? 0}${points.map(({ ply }, index) => `L${ply} ${heights[index] ?? 0}`).join('')}`;
  const dots = points.flatMap(({ ply, fault }, index) => {
    // WebKit would stretch the cap of a line with no length over the whole graph.
    const dot = `M${ply} ${heights[index] ?? 0}h0.0001`;
    return fault
      ? svg`<path class="halo" d=${dot} /><path class="dot" data-quality=${fault} d=${dot} />`
      : [];
  });
  return svg`
    <path class="white" d="${line}H${2 * length}V2H${-length}V${heights[0]}z" />
    <path class="level" d="M${-length} 0H${2 * length}" />
    ${dots}`;
}

function notAnalysed(progress?: AnalysisPoller<Analysis>): TemplateResult {
  if (progress?.isAvailable === false) {
    return html`
      <div class="graph waiting card" role="status">
        <p><b>${msg('This server is not analysing games.')}</b></p>
        <p class="muted">${msg('You can still step through the game, add notes and export it.')}</p>
      </div>
    `;
  }
  const { done = 0, total = 0, problem = '' } = progress ?? {};
  const state =
    total > 0 ? msg(str`${done} of ${total} positions judged`) : msg('Waiting for the engine');
  return html`
    <div class="graph waiting card">
      <p><b>${msg('Not analysed yet.')}</b> ${msg('You can step through the game meanwhile.')}</p>
      <progress aria-label=${msg('Analysis')} max=${total || 1} value=${done}></progress>
      <p class=${problem ? 'problem' : 'muted'}>${problem || state}</p>
    </div>
  `;
}
