import type { Geometry, Point } from '../../core/protocol/machine';

const MARGIN_SQUARES = 0.85;

/** From the machine's millimetres to shares of a picture of it, and back. */
export class Projection {
  readonly width: number;
  readonly height: number;
  private readonly left: number;
  private readonly top: number;

  constructor(
    private readonly geometry: Geometry,
    /** As Black sits. */
    private readonly flipped: boolean,
  ) {
    const margin = geometry.squareMm * MARGIN_SQUARES;
    const xs = geometry.places.map(([x]) => x);
    const ys = geometry.places.map(([, y]) => y);
    this.left = Math.min(...xs) - margin;
    this.top = Math.max(...ys) + margin;
    this.width = Math.max(...xs) + margin - this.left;
    this.height = this.top - Math.min(...ys) + margin;
  }

  /** From 0 to 1, rightwards and downwards. */
  fractionsOf([x, y]: Point): Point {
    return this.turn([(x - this.left) / this.width, (this.top - y) / this.height]);
  }

  /** Null away from every square and slot. */
  placeAt(fractions: Point): number | null {
    const [across, down] = this.turn(fractions);
    return this.placeNear([this.left + across * this.width, this.top - down * this.height]);
  }

  placeNear([x, y]: Point): number | null {
    const { places, squareMm } = this.geometry;
    const distances = places.map(([px, py]) => Math.max(Math.abs(px - x), Math.abs(py - y)));
    const least = Math.min(...distances);
    return least <= squareMm / 2 ? distances.indexOf(least) : null;
  }

  private turn([across, down]: Point): Point {
    return this.flipped ? [1 - across, 1 - down] : [across, down];
  }
}
