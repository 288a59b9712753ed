export function setTitle(page: string): void {
  document.title = `${page} · Halfboard`;
}
