/** PGN, a FEN or a record that cannot be read whole. The message is fit to show to its author. */
export class UnreadableError extends Error {
  override readonly name = 'UnreadableError';
}
