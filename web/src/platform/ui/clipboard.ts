/** Copies a field's text and returns whether that worked. The text is left selected either way. */
export async function copyField(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain http has no other way
    return document.execCommand('copy');
  }
}
