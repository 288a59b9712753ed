/** Thrown for PGN, a FEN or a record that cannot be read. The message can be shown to the user. */
export class UnreadableError extends Error {
  override readonly name = 'UnreadableError';
}
