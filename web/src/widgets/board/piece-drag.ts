import { render } from 'lit';
import type { Piece } from '../../core/chess/piece';
import type { Square } from '../../core/chess/square';
import { trackDrag } from './drag';
import { glyph } from './glyph';
import './piece-drag.css';

/** A drag that never gets further than this part of a square is a click that slipped. */
const SLIP_IN_SQUARES = 1 / 3;

interface DropTarget extends HTMLElement {
  squareUnder(at: MouseEvent): Square | null;
}

export interface PieceDrag {
  readonly board: DropTarget;
  readonly piece: Piece;
  readonly isPhantom?: boolean;
  readonly onLift?: () => void;
  /** `to` is null off the board. */
  readonly onDrop: (to: Square | null) => void;
  /** Runs in place of `onDrop` when the press was meant as a click. */
  readonly onSlip?: () => void;
  /** Runs last, and also when the browser cancels the drag. */
  readonly onEnd?: () => void;
}

/** Makes a piece's image follow the pointer, if this press turns into a drag. */
export function dragPiece(press: PointerEvent, drag: PieceDrag): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const { board, piece } = drag;
  const squareSize = board.clientWidth / 8;
  const image = document.createElement('div');
  let farthest = 0;

  trackDrag(press, {
    start: () => {
      image.className = drag.isPhantom ? 'dragged-phantom' : 'dragged-piece';
      image.style.width = `${squareSize}px`;
      render(glyph(piece), image);
      // A modal dialog covers everything that is outside it.
      (board.closest('dialog') ?? document.body).append(image);
      drag.onLift?.();
    },
    move: (at) => {
      farthest = Math.max(
        farthest,
        Math.hypot(at.clientX - press.clientX, at.clientY - press.clientY),
      );
      image.style.translate = `${at.clientX}px ${at.clientY}px`;
      image.classList.toggle('off-board', !board.squareUnder(at));
    },
    end: (at) => {
      image.remove();
      if (at && farthest < squareSize * SLIP_IN_SQUARES) drag.onSlip?.();
      else if (at) drag.onDrop(board.squareUnder(at));
      drag.onEnd?.();
    },
  });
}
