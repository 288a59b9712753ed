import type { NodeTable } from './node-table';
import type { Tags } from './tags';

/** The moves and tags that were read from PGN, a FEN or a record. */
export interface Contents {
  readonly table: NodeTable;
  readonly tags: Tags;
}
