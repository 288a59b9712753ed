import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Color } from '../../core/chess/piece';
import { fileOf, isSquare, rankOf, type Square } from '../../core/chess/square';
import { FAULTS, type Fault } from '../components/base/verdict';
import type { Shapes } from '../../domain/tree/model/contract';
import './overlay.css';

/** An arrow, or a ring if it has no `to`. */
export interface Stroke {
  /** A pen's letter (G, R, B, Y), `best` for an advised move, or `attempt` for a failed one. */
  readonly brush: string;
  readonly from: Square;
  readonly to?: Square | null;
  readonly label?: string;
}

export interface Badge {
  readonly square: Square;
  readonly fault: Fault;
}

type Point = readonly [x: number, y: number];

// Sizes are measured in squares.
const HEAD_LENGTH = 0.38;
const HEAD_WIDTH = 0.46;
const TAIL_GAP = 0.28;

export function strokeOf(shape: string): Stroke[] {
  const [from, to] = [shape.slice(1, 3), shape.slice(3, 5)];
  return isSquare(from) ? [{ brush: shape.charAt(0), from, to: isSquare(to) ? to : null }] : [];
}

export function strokesOf(shapes: Shapes | null): Stroke[] {
  return [...(shapes?.squares ?? []), ...(shapes?.arrows ?? [])].flatMap(strokeOf);
}

/** The arrows, rings and badge that are drawn over the pieces. */
export function overlay(side: Color, strokes: readonly Stroke[], badge?: Badge): TemplateResult {
  const centre = (square: Square): Point =>
    side === 'w'
      ? [fileOf(square) + 0.5, 7.5 - rankOf(square)]
      : [7.5 - fileOf(square), rankOf(square) + 0.5];

  const drawn = strokes.map(({ brush, from, to }) => {
    const shape = to && to !== from ? arrow(centre(from), centre(to)) : ring(centre(from));
    return svg`<g data-brush=${brush} data-squares=${from + (to ?? '')}>${shape}</g>`;
  });
  const labels = strokes.map(({ brush, from, to, label }, index) => {
    if (!label) return nothing;
    const square = to ?? from;
    const earlier = strokes.slice(0, index).filter((s) => s.label && (s.to ?? s.from) === square);
    const [x, y] = centre(square);
    const place: Point = [x - 0.29 + 0.29 * (earlier.length % 3), y + 0.29];
    return svg`<g data-label-of=${brush}>${disc(place, label)}</g>`;
  });
  const verdict = ({ square, fault }: Badge) => {
    const [x, y] = centre(square);
    return svg`<g data-quality=${fault}>${disc([x + 0.3, y - 0.3], FAULTS[fault].symbol)}</g>`;
  };
  return html`<svg class="overlay" viewBox="0 0 8 8" aria-hidden="true">
    ${drawn}${labels}${badge && verdict(badge)}
  </svg>`;
}

function arrow([x, y]: Point, [toX, toY]: Point): TemplateResult {
  const length = Math.hypot(toX - x, toY - y);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const neck = length - HEAD_LENGTH;
  return svg`<g transform="translate(${x} ${y}) rotate(${degrees})">
    <line x1=${neck} x2=${TAIL_GAP} />
    <path d="M${neck} ${-HEAD_WIDTH / 2}v${HEAD_WIDTH}L${length} 0z" />
  </g>`;
}

function ring([x, y]: Point): TemplateResult {
  return svg`<circle class="ring" cx=${x} cy=${y} r="0.45" />`;
}

/** Drawn large and scaled down, because browsers lay out very small text badly. */
function disc([x, y]: Point, text: string): TemplateResult {
  return svg`<g class="disc" transform="translate(${x} ${y}) scale(0.01)">
    <circle r="18" /><text>${text}</text>
  </g>`;
}
