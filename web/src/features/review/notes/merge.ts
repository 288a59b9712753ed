import type { Game, GameNode } from '../../../domain/tree/model/contract';
import { createGame } from '../../../domain/tree/game';
import { childrenOf, type Nodes } from '../../../domain/tree/model/lines';
import { uciOf } from '../../../domain/tree/model/moves';

type NodeRef = readonly [nodes: Nodes, node: GameNode | undefined];

/**
 * A three-way merge: applies to `game` the edits between `basePgn` and `theirPgn`. No text is lost
 * in a conflict: both comments are kept, and so is a line that one side deleted and the other
 * edited.
 */
export function mergeEdits(game: Game, basePgn: string, theirPgn: string): void {
  const [base, theirs] = [createGame(basePgn).getNodes(), createGame(theirPgn).getNodes()];
  const cursor = game.getCurrentNodeId();
  const mine = (id: number): NodeRef => [game.getNodes(), game.getNodes()[id]];

  const queue = [{ was: base[0], their: theirs[0], myId: 0 }];
  for (const { was, their, myId } of queue) {
    if (their) mergeRemarks(game, myId, was, their);
    const [old, fresh, own] = [choices([base, was]), choices([theirs, their]), choices(mine(myId))];

    for (const [key, child] of old) {
      const ownChild = own.get(key);
      if (fresh.has(key) || !ownChild) continue;
      if (isUnedited([base, child], mine(ownChild.id))) game.deleteVariation(ownChild.id);
    }
    for (const [key, child] of fresh) {
      let ownChild = own.get(key) ?? null;
      if (!ownChild && !isUnedited([base, old.get(key)], [theirs, child])) {
        game.goToMove(myId);
        ownChild = game.playMove(uciOf(child));
      }
      if (!ownChild) continue;
      const promoted = their?.mainChild === child.id && old.size > 0 && [...old.keys()][0] !== key;
      if (promoted && game.getNodes()[myId]?.mainChild !== ownChild.id) {
        game.promoteVariation(ownChild.id);
      }
      queue.push({ was: old.get(key), their: child, myId: ownChild.id });
    }
  }
  game.goToMove(cursor);
}

/**
 * A node's children, keyed by move because ids differ between copies. A repeated move gets a
 * suffix.
 */
function choices([nodes, node]: NodeRef): Map<string, GameNode> {
  const children = new Map<string, GameNode>();
  for (const child of childrenOf(nodes, node)) {
    let key = uciOf(child);
    while (children.has(key)) key += "'";
    children.set(key, child);
  }
  return children;
}

function isUnedited([base, was]: NodeRef, [nodes, node]: NodeRef): boolean {
  const editableContent = (each?: GameNode) =>
    each && JSON.stringify([each.san, each.comment, each.nags, each.annotations]);
  const pairs = [[was, node]];
  for (const [before, after] of pairs) {
    const [old, fresh] = [childrenOf(base, before), childrenOf(nodes, after)];
    if (editableContent(before) !== editableContent(after) || old.length !== fresh.length)
      return false;
    pairs.push(...old.map((child, index) => [child, fresh[index]]));
  }
  return true;
}

function mergeRemarks(game: Game, id: number, was: GameNode | undefined, their: GameNode): void {
  const own = game.getNodes()[id];
  game.setComment(id, mergeText(was?.comment ?? '', own?.comment ?? '', their.comment ?? ''));

  const [old, fresh] = [was?.nags ?? [], their.nags ?? []];
  for (const nag of new Set([...old, ...fresh])) {
    const wanted = fresh.includes(nag);
    if (wanted !== old.includes(nag) && wanted !== game.nodeHasNag(id, nag))
      game.toggleNag(id, nag);
  }

  const shapes = (kind: 'arrows' | 'squares') => {
    const [before = [], mine = [], theirs = []] = [was, own, their].map(
      (node) => node?.annotations?.[kind],
    );
    const survives = (shape: string) =>
      !before.includes(shape) || (mine.includes(shape) && theirs.includes(shape));
    return [...new Set([...mine, ...theirs])].filter(survives);
  };
  game.setShapeAnnotations(id, { arrows: shapes('arrows'), squares: shapes('squares') });
}

function mergeText(base: string, mine: string, theirs: string): string {
  if (theirs === base) return mine;
  if (mine === base || theirs.includes(mine)) return theirs;
  return mine.includes(theirs) ? mine : `${theirs}\n${mine}`;
}
