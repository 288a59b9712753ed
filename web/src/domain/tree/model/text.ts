/** Returns a comment as a node holds it, which is null if it is blank. */
export function tidyComment(text: string | null): string | null {
  const comment = text?.replace(/\r\n?/g, '\n').trim() ?? '';
  return comment || null;
}
