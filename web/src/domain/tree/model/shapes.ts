import type { Shapes } from './contract';

export const ARROW = /^[GRBY][a-h][1-8][a-h][1-8]$/;
export const SQUARE = /^[GRBY][a-h][1-8]$/;

/**
 * Copies the shapes, or returns null if there are none. Throws `RangeError` for a malformed one.
 */
export function checkedShapes(shapes: Partial<Shapes> | null): Shapes | null {
  const [arrows, squares] = [[...(shapes?.arrows ?? [])], [...(shapes?.squares ?? [])]];
  const wrong = arrows.find((a) => !ARROW.test(a)) ?? squares.find((s) => !SQUARE.test(s));
  if (wrong !== undefined) throw new RangeError(`“${wrong}” is not a shape like Gd2d4 or Re4`);
  return arrows.length + squares.length > 0 ? { arrows, squares } : null;
}

/**
 * Adds a shape, or removes it if it is there already. The same shape in another colour is replaced.
 */
export function toggleShape(shapes: Shapes | null, shape: string): Shapes {
  const kind = ARROW.test(shape) ? 'arrows' : 'squares';
  const drawn = shapes?.[kind] ?? [];
  const others = drawn.filter((other) => other.slice(1) !== shape.slice(1));
  const next = drawn.includes(shape) ? others : [...others, shape];
  return { arrows: [], squares: [], ...shapes, [kind]: next };
}
