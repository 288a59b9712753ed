// The entry point `halfboard-web/components`. Importing it defines the elements.

import '../../platform/ui/theme.css';
import '../../platform/ui/controls.css';

export type { OpeningBook } from '../../platform/net/openings';
export { EcoOpeningBar } from './info/eco-opening-bar';
export { EnginePanel } from './info/engine-panel';
export { PlayerHeader } from './info/player-header';
export { Toolbar } from './moves/toolbar';
export type { MotifEvents } from './base/game-element';
export { BranchPopover } from './moves/branch-popover';
export { ContextMenu } from './moves/context-menu';
export { MoveList } from './moves/move-list';
export { FenArea } from './position/fen-area';
export { PositionSetup } from './position/position-setup';
export type { Verdict } from './base/verdict';
