import type { components } from './generated';

/** The server's types, by their Python names. `scripts/web-types` regenerates them. */
export type Wire = components['schemas'];

/**
 * `T` with more exact types for some fields, such as `Square` where the schema says `string`.
 * It stops compiling if the server renames one of those fields or changes its type.
 */
export type Narrow<
  T,
  Fields extends { [K in keyof Fields]: K extends keyof T ? T[K] : never },
> = Omit<T, keyof Fields> & Readonly<Fields>;
