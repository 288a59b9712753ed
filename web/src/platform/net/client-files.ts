/** Whether the server answers that it no longer has this file. No answer is not a yes. */
export async function isFileGone(url: string): Promise<boolean> {
  const answer = await fetch(url, { method: 'HEAD', cache: 'no-store' }).catch(() => null);
  return answer?.status === 404;
}
