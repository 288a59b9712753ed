/** Random, so that tabs and reloads cannot collide. `randomUUID` is missing over plain http. */
export function newCommandId(): string {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join('-');
}
