// The entry point `halfboard-web/components`. Importing it defines the elements.

import '../ui/theme.css';
import '../ui/controls.css';

export type { OpeningBook } from '../net/openings';
export { EcoOpeningBar } from './captions/eco-opening-bar';
export { EnginePanel } from './captions/engine-panel';
export { PlayerHeader } from './captions/player-header';
export { Toolbar } from './moves/toolbar';
export type { MotifEvents } from './game-element';
export { BranchPopover } from './moves/branch-popover';
export { ContextMenu } from './moves/context-menu';
export { MoveList } from './moves/move-list';
export { FenArea } from './position/fen-area';
export { PositionSetup } from './position/position-setup';
export type { Verdict } from './verdict';
