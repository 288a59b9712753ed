const MARKS = Array.from(`.,;:!?)]}>*'"…’”“‘»«›‹`);
const SPELLINGS = [...MARKS, ...MARKS.map(encodeURIComponent)];

/** Drops what a sentence has left at the end of a link, as in "Join me at /g/abc." */
export function withoutPunctuation(address: string): string {
  for (let rest = address; ;) {
    const mark = SPELLINGS.find((each) => rest.endsWith(each));
    if (!mark) return rest;
    rest = rest.slice(0, -mark.length);
  }
}
