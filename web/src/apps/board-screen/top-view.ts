import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import { trackDrag } from '../../widgets/board/drag';
import { glyph } from '../../widgets/board/glyph';
import { pieceName, TYPE_NAMES } from '../../core/chess/piece';
import { squareAt } from '../../core/chess/square';
import { movePieceByHand } from '../../platform/net/machine';
import type { PieceView, GeometryView, MachineState, Point } from '../../core/protocol/machine';
import { LightElement } from '../../platform/ui/element';
import { machine } from './machine';
import { placedAt } from './placed-at';
import { Projection } from './projection';
import './top-view.css';

const SQUARES = 64;

/**
 * The machine seen from above. In a simulation, pieces are moved by dragging or with two clicks.
 */
@customElement('hb-top-view')
export class TopView extends LightElement {
  @property({ attribute: false }) state!: MachineState;
  @property({ attribute: false }) geometry!: GeometryView;
  @state() private held?: { readonly id: string; readonly fractions?: Point };
  private projection!: Projection;

  protected override willUpdate(): void {
    const { geometry, state } = this;
    const projection = (this.projection = new Projection(geometry, state.game?.you === 'b'));
    this.style.setProperty('aspect-ratio', `${projection.width} / ${projection.height}`);
    this.style.setProperty('--square', `${(100 * geometry.squareMm) / projection.width}cqw`);
    this.toggleAttribute('data-simulated', state.head !== null);
  }

  protected override render(): TemplateResult {
    const { discs, head } = this.state;
    const gantry =
      head &&
      html`<div
        class="gantry"
        ?data-magnet=${head.magnet}
        ${placedAt(this.projection.fractionsOf(head.at))}
      ></div>`;
    return html`
      ${this.geometry.places.map((at, place) => this.place(at, place))} ${gantry}
      ${repeat(
        discs,
        ({ id }) => id,
        (piece) => this.piece(piece),
      )}
    `;
  }

  private place(at: Point, place: number): TemplateResult {
    const { missing, extra } = this.state.status;
    const isSlot = place >= SQUARES;
    const classes = {
      place: true,
      slot: isSlot,
      dark: !isSlot && (place + Math.floor(place / 8)) % 2 === 0,
      missing: missing.includes(place),
      extra: extra.includes(place),
    };
    return html`<button
      class=${classMap(classes)}
      aria-label=${nameOf(place)}
      data-place=${nameOf(place)}
      ?disabled=${!this.held}
      ${placedAt(this.projection.fractionsOf(at))}
      @click=${() => this.drop(place)}
    >
      ${isSlot ? place - SQUARES + 1 : nameOf(place)}
    </button>`;
  }

  private piece(piece: PieceView): TemplateResult {
    const { id, color, type, standsFor, at } = piece;
    const held = this.held?.id === id ? this.held : undefined;
    const place = this.projection.placeNear(at);
    const name = standsFor
      ? msg(str`${pieceName(piece)} standing for a ${TYPE_NAMES[standsFor]}`)
      : pieceName(piece);
    const label = place === null ? name : msg(str`${name} on ${nameOf(place)}`);
    return html`<button
      class="physical-piece"
      aria-label=${label}
      title=${label}
      aria-pressed=${held !== undefined}
      ?disabled=${!this.state.head}
      ${placedAt(held?.fractions ?? this.projection.fractionsOf(at))}
      @pointerdown=${(press: PointerEvent) => this.beginDrag(id, press)}
      @click=${() => this.pick(piece, place)}
    >
      ${glyph({ color, type })}
      ${standsFor && html`<span class="role">${glyph({ color, type: standsFor })}</span>`}
    </button>`;
  }

  private pick({ id, color }: PieceView, place: number | null): void {
    const held = this.state.discs.find((piece) => piece.id === this.held?.id);
    if (held && held.color !== color) void this.drop(place);
    else this.held = held?.id === id ? undefined : { id };
  }

  private beginDrag(id: string, press: PointerEvent): void {
    const fractionsAt = ({ clientX, clientY }: PointerEvent): Point => {
      const { left, top, width, height } = this.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height];
    };
    if (!this.state.head) return;
    trackDrag(press, {
      start: () => (this.held = { id }),
      move: (at) => (this.held = { id, fractions: fractionsAt(at) }),
      end: (at) => void this.drop(at && this.projection.placeAt(fractionsAt(at))),
    });
  }

  private async drop(place: number | null): Promise<void> {
    const { held } = this;
    if (held && place !== null) await machine.enqueue(() => movePieceByHand(held.id, place));
    if (this.held === held) this.held = undefined;
  }
}

function nameOf(place: number): string {
  return squareAt(place % 8, Math.floor(place / 8)) ?? msg(str`slot ${place - SQUARES + 1}`);
}
