import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import '../board/board';
import type { Board, DragRules } from '../board/board';
import '../board/promotion';
import { promotesOn } from '../../core/chess/geometry';
import type { Color, Piece, Promotion } from '../../core/chess/piece';
import { parsePlacement } from '../../core/chess/placement';
import { replay } from '../../core/chess/replay';
import { squaresOf, type Move, type Square } from '../../core/chess/square';
import { GameElement } from '../components/base/game-element';
import { faultOf, type Verdict } from '../components/base/verdict';
import type { Callbacks, GameNode, Views } from '../../domain/tree/model/contract';
import { turnOf } from '../../domain/tree/model/fen';
import { toggleShape } from '../../domain/tree/model/shapes';
import { variantOf } from '../../domain/tree/model/variant';
import { overlay, strokeOf } from './overlay';
import { sceneOf, type SceneFilter, type Scene } from './scene';
import './analysis-board.css';

const RIGHT_BUTTON = 2;

/** The board of a game tree: it plays moves for either side, and draws arrows and rings. */
@customElement('hb-analysis-board')
export class AnalysisBoard extends GameElement {
  @property() orientation: Color = 'w';
  @property({ attribute: false }) verdicts?: ReadonlyMap<number, Verdict>;
  @property({ attribute: false }) sceneFilter?: SceneFilter;
  /**
   * The drawing colour's letter. While it is set every press draws; otherwise only right clicks do.
   */
  @property() pen: string | null = null;

  @state() private engines: Views['engine'] = {};
  @state() private selected: Square | null = null;
  @state() private promoting: Move | null = null;
  /** The arrow or ring that is being drawn. */
  @state() private pendingShape: string | null = null;
  @query('hb-board') private board!: Board;

  protected override handlers(): Callbacks {
    return {
      onTree: this.redraw,
      onCursor: this.clearSelection,
      onEngine: (engines) => (this.engines = engines),
    };
  }

  protected override render(): unknown {
    const { node, selected } = this;
    if (!node) return nothing;
    const { diagram, strokes, badge, clues, phantoms } = this.scene(node);
    const pendingStrokes = this.pendingShape ? strokeOf(this.pendingShape) : [];
    return html`
      <hb-board
        interactive
        ?data-drawing=${this.pen !== null}
        .diagram=${diagram}
        .orientation=${this.orientation}
        .marks=${{ ...clues, selected, hints: selected ? this.destinations(node, selected) : [] }}
        .phantomPieces=${phantoms ?? new Map()}
        .dragRules=${this.pen ? undefined : this.dragRules(node, diagram.board)}
        @square-pick=${({ detail }: CustomEvent<Square>) => this.pick(node, detail)}
        @square-cancel=${this.clearSelection}
        @pointerdown=${(press: PointerEvent) => this.beginShape(press)}
        @pointermove=${(drag: PointerEvent) => this.extendShape(drag)}
        @pointerup=${() => this.finishShape(node)}
        @pointercancel=${() => (this.pendingShape = null)}
        @touchstart=${(touch: Event) => this.claimTouch(touch)}
        @contextmenu=${(menu: Event) => menu.preventDefault()}
        @mousedown=${keepFocusOffBoard}
      ></hb-board>
      ${overlay(this.orientation, [...strokes, ...pendingStrokes], badge)}
      <hb-promotion
        .color=${turnOf(node.fen)}
        .open=${this.promoting !== null}
        @promotion-pick=${({ detail }: CustomEvent<Promotion>) => this.promote(detail)}
        @promotion-cancel=${this.clearSelection}
      ></hb-promotion>
    `;
  }

  private get node(): GameNode | undefined {
    return this.game?.getNodes()[this.game.getCurrentNodeId()];
  }

  private scene(node: GameNode): Scene {
    const { diagram, strokes } = sceneOf(node, variantOf(this.game));
    const best = Object.values(this.engines)
      .filter(({ fen = node.fen }) => fen === node.fen)
      .flatMap(({ pv }) => squaresOf(pv?.[0]) ?? [])
      .map((move) => ({ brush: 'best', ...move }));
    const [square, fault] = [diagram.lastMove?.to, faultOf(this.verdicts?.get(node.id))];
    const badge = square && fault && { square, fault };
    const scene = { diagram, badge, strokes: [...best, ...strokes] };
    return this.sceneFilter?.(scene, node) ?? scene;
  }

  private pick(node: GameNode, square: Square): void {
    if (this.pen) return;
    const from = this.selected;
    const piece = from && this.movable(node, from);
    if (from && piece && this.destinations(node, from).includes(square)) {
      if (promotesOn(piece, square)) this.promoting = { from, to: square };
      else this.game?.playMove({ from, to: square });
    } else {
      this.selected = this.movable(node, square) && square !== from ? square : null;
    }
  }

  private destinations({ fen }: GameNode, from: Square): readonly Square[] {
    return replay(fen, [], variantOf(this.game))?.legalMoves.get(from) ?? [];
  }

  private movable(node: GameNode, square: Square): Piece | undefined {
    const piece = parsePlacement(this.scene(node).diagram.board).get(square);
    return piece?.color === turnOf(node.fen) ? piece : undefined;
  }

  private dragRules(node: GameNode, board: string): DragRules {
    const pieces = parsePlacement(board);
    return {
      canLift: (square) => pieces.get(square)?.color === turnOf(node.fen),
      lift: (from) => (this.selected = from),
      drop: (from, to) => {
        if (to && this.destinations(node, from).includes(to)) this.pick(node, to);
        else if (to !== from) this.selected = null;
      },
    };
  }

  private promote(promotion: Promotion): void {
    if (this.promoting) this.game?.playMove({ ...this.promoting, promotion });
  }

  private readonly clearSelection = (): void => {
    this.selected = this.promoting = this.pendingShape = null;
    this.requestUpdate();
  };

  /** Otherwise the browser treats a quick stroke as a scroll fling, and ignores the next tap. */
  private claimTouch(touch: Event): void {
    if (this.pen && touch.cancelable) touch.preventDefault();
  }

  private beginShape(press: PointerEvent): void {
    const square = this.board.squareUnder(press);
    const brush = this.pen ?? (press.button === RIGHT_BUTTON ? brushOf(press) : null);
    if (!square || !brush) return;
    this.board.setPointerCapture(press.pointerId);
    this.selected = null;
    this.pendingShape = brush + square;
  }

  private extendShape(drag: PointerEvent): void {
    if (!this.pendingShape) return;
    const start = this.pendingShape.slice(0, 3);
    const square = this.board.squareUnder(drag);
    if (square) this.pendingShape = start.endsWith(square) ? start : start + square;
  }

  private finishShape({ id, annotations }: GameNode): void {
    if (this.pendingShape)
      this.game?.setShapeAnnotations(id, toggleShape(annotations, this.pendingShape));
    this.pendingShape = null;
  }
}

function brushOf({ shiftKey, altKey }: PointerEvent): string {
  if (shiftKey) return altKey ? 'Y' : 'R';
  return altKey ? 'B' : 'G';
}

/** A focused board would take over the arrow keys, which should keep stepping through the game. */
function keepFocusOffBoard(press: MouseEvent): void {
  press.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
