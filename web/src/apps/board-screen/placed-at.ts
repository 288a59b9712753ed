import { noChange } from 'lit';
import { directive, Directive, type ElementPart } from 'lit/directive.js';
import type { Point } from '../../core/protocol/machine';

class PlacedAt extends Directive {
  render(fractions: Point): Point {
    return fractions;
  }

  override update({ element }: ElementPart, [[across, down]]: [Point]): unknown {
    const { style } = element as HTMLElement;
    style.left = `${100 * across}%`;
    style.top = `${100 * down}%`;
    return noChange;
  }
}

/** Positions an element. `styleMap` would write an attribute, which the security policy forbids. */
export const placedAt = directive(PlacedAt);
