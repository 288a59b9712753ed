import type { Call } from './calls';

/** Runs calls together as sentences. One that is repeated within a turn is given once, with its count. */
export function recap(calls: readonly Pick<Call, 'text' | 'move'>[]): string {
  const sentences: string[] = [];
  let turn = new Map<string, number>();
  const endTurn = () => {
    for (const [text, count] of turn)
      sentences.push(count > 1 ? `${text} (${count}×).` : `${text}.`);
    turn = new Map();
  };
  for (const { text, move } of calls) {
    turn.set(text, (turn.get(text) ?? 0) + 1);
    if (move) endTurn();
  }
  endTurn();
  return sentences.join(' ');
}
