import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import type { Clues } from '../../core/chess/clues';
import { pieceName, type Color } from '../../core/chess/piece';
import { kingOf, parsePlacement, type Placement } from '../../core/chess/placement';
import type { Diagram } from '../../core/chess/diagram';
import { fileOf, isSquare, rankOf, ROWS, type Move, type Square } from '../../core/chess/square';
import { glyph } from './glyph';
import './squares.css';
import './clues.css';
import './fog.css';

/** The highlights for a move that is being entered. */
export interface Marks extends Clues {
  readonly selected?: Square | null;
  /** Whether touch-move obliges the player to move the selected piece. */
  readonly touched?: boolean;
  readonly selectedPhantom?: Square;
  /** Squares that the player has marked as an answer. */
  readonly chosen?: readonly Square[];
  readonly hints?: readonly Square[];
  /** Destinations that were tried and turned down. */
  readonly refused?: readonly Square[];
  /** A move that was sent and not yet answered. */
  readonly pending?: Move | null;
  /** A move that waits for the player's turn. */
  readonly premove?: Move | null;
}

export interface SquaresOptions {
  readonly diagram: Diagram;
  readonly orientation: Color;
  readonly marks: Marks;
  readonly phantomPieces: Placement;
  /** The square that Tab focuses, or null if the board is not interactive. */
  readonly tabStop: Square | null;
  readonly canLift: (square: Square) => boolean;
}

export function squareOfEvent({ target }: Event): Square | null {
  const square = (target as Element).closest('[data-square]')?.getAttribute('data-square');
  return isSquare(square) ? square : null;
}

/** The rows as the player on this side sees them, from the top left. */
export function rowsFor(orientation: Color): readonly (readonly Square[])[] {
  return orientation === 'w' ? ROWS : ROWS.map((row) => [...row].reverse()).reverse();
}

/** Everything on the board but its pieces, as a grid that a screen reader can walk. */
export function squares({
  diagram,
  orientation,
  marks,
  phantomPieces,
  tabStop,
  canLift,
}: SquaresOptions): TemplateResult {
  const pieces = parsePlacement(diagram.board);
  const checkedKing = diagram.inCheck && kingOf(pieces, diagram.inCheck);

  const cell = (square: Square) => {
    const [piece, phantom] = [pieces.get(square), phantomPieces.get(square)];
    const selected = square === marks.selected;
    const isPhantomSelected = square === marks.selectedPhantom;
    const chosen = marks.chosen?.includes(square) ?? false;
    const refused = marks.refused?.includes(square) ?? false;
    const hint = !refused && (marks.hints?.includes(square) ?? false);
    const capture = square === marks.capture;
    const checker = marks.checkers?.includes(square) ?? false;
    const premove = isPartOf(marks.premove, square);
    const fogged = diagram.visible?.includes(square) === false;
    const heat = marks.heat?.get(square);
    const classes = classMap({
      dark: (fileOf(square) + rankOf(square)) % 2 === 0,
      occupied: Boolean(piece),
      liftable: Boolean(piece) && canLift(square),
      'has-phantom': Boolean(phantom),
      'phantom-selected': isPhantomSelected,
      moved: isPartOf(diagram.lastMove, square),
      pending: isPartOf(marks.pending, square),
      checked: square === checkedKing,
      touched: selected && Boolean(marks.touched),
      selected,
      chosen,
      refused,
      hint,
      capture,
      checker,
      premove,
      fogged,
    });
    const label = [
      square,
      piece && pieceName(piece),
      fogged && msg('in fog'),
      phantom && msg(str`phantom ${pieceName(phantom)}`),
      hint && msg('possible move'),
      premove && msg('premove'),
      refused && msg('refused'),
      capture && msg('last capture'),
      checker && msg('check may come from here'),
      heat && msg(str`enemy ${heat}% likely`),
    ];
    return html`
      <div
        class="square ${classes}"
        role=${tabStop ? 'gridcell' : 'cell'}
        data-square=${square}
        aria-label=${label.filter(Boolean).join(', ')}
        aria-selected=${tabStop ? selected || chosen || isPhantomSelected : nothing}
        tabindex=${tabStop ? (square === tabStop ? 0 : -1) : nothing}
      >
        ${heat ? html`<span class="heat" data-level=${Math.ceil(heat / 20)}>${heat}</span>` : nothing}
        ${phantom && html`<span class="phantom">${glyph(phantom)}</span>`}
        <span
          class="coordinates"
          data-file=${square.charAt(0)}
          data-rank=${square.charAt(1)}
        ></span>
      </div>
    `;
  };

  return html`
    <div class="squares" role=${tabStop ? 'grid' : 'table'} aria-label=${msg('Board')}>
      ${rowsFor(orientation).map((row) => html`<div role="row">${row.map(cell)}</div>`)}
    </div>
  `;
}

function isPartOf(move: Move | null | undefined, square: Square): boolean {
  return move?.from === square || move?.to === square;
}
