/**
 * Shows a comment that has changed while someone may be typing it. Their caret stays with their own
 * words, and so does a space that they have just typed, which the comment lacks.
 */
export function replaceText(field: HTMLTextAreaElement, text: string): void {
  const { value, selectionStart } = field;
  if (value.trim() === text) return;
  const before = value.slice(0, selectionStart);
  const words = before.trimEnd();
  const isChangedAfterCaret = words !== '' && text.startsWith(words);
  let next = text && text + value.slice(value.trimEnd().length);
  if (isChangedAfterCaret)
    next = text.startsWith(before) ? text : before + text.slice(words.length);
  if (next === value) return;
  const caret = selectionStart + (isChangedAfterCaret ? 0 : next.length - value.length);
  field.value = next;
  field.selectionStart = field.selectionEnd = Math.max(caret, 0);
}
