import type { GeometryView, Point } from '../../core/protocol/machine';

const MARGIN_SQUARES = 0.85;

/** Converts between the machine's millimetres and fractions of the top view's width and height. */
export class Projection {
  readonly width: number;
  readonly height: number;
  private readonly left: number;
  private readonly top: number;

  constructor(
    private readonly geometry: GeometryView,
    /** Whether the view is from Black's side. */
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

  /** Returns the point's position in the view, from [0, 0] at the top left to [1, 1]. */
  fractionsOf([x, y]: Point): Point {
    return this.turn([(x - this.left) / this.width, (this.top - y) / this.height]);
  }

  /** Returns the index of the square or storage slot at this position, or null if there is none. */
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
