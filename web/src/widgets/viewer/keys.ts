import type { Game } from '../../domain/tree/model/contract';
import { branchOf, childrenOf } from '../../domain/tree/model/lines';

export interface ViewerControls {
  readonly game: Game;
  readonly flip: () => void;
  readonly autoplay: () => void;
  readonly annotate: () => void;
}

const KEYS: Partial<Record<string, (controls: ViewerControls) => void>> = {
  ArrowLeft: ({ game }) => game.goToPrev(),
  ArrowRight: ({ game }) => game.goToNext(),
  ArrowUp: ({ game }) => switchLine(game, -1),
  ArrowDown: ({ game }) => switchLine(game, 1),
  Home: ({ game }) => game.goToStart(),
  End: ({ game }) => game.goToEnd(),
  Escape: ({ game }) => leaveVariation(game),
  ' ': ({ autoplay }) => autoplay(),
  a: ({ annotate }) => annotate(),
  c: ({ game }) => game.toggleComments(),
  f: ({ flip }) => flip(),
};

/** Runs a key's shortcut, unless the focused element handles that key itself. */
export function handleKey(event: KeyboardEvent, controls: ViewerControls): void {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest('dialog, textarea, select, input:not([type=checkbox], [type=radio])')) return;
  if (event.key === ' ' && target.closest('button:not([data-node]), input, summary')) return;
  // Up and down are left to a group of radio buttons, which needs some arrows to be usable.
  if (/^Arrow(Up|Down)$/.test(event.key) && target.matches('[type=radio]')) return;
  const action = KEYS[event.key];
  if (!action) return;
  event.preventDefault();
  action(controls);
}

/** Goes to the next or previous alternative to the current move. */
function switchLine(game: Game, direction: 1 | -1): void {
  const [nodes, current] = [game.getNodes(), game.getCurrentNodeId()];
  const choices = childrenOf(nodes, nodes[nodes[current]?.parentId ?? -1]);
  const index = choices.findIndex(({ id }) => id === current);
  const choice = choices.at((index + direction) % choices.length);
  if (choice) game.goToMove(choice.id);
}

function leaveVariation(game: Game): void {
  const branch = branchOf(game.getNodes(), game.getCurrentNodeId());
  if (branch) game.goToMove(branch.parentId);
}
