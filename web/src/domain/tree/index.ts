// The entry point `halfboard-web/tree`. It needs no DOM.

export { bindGame, type Bindable } from './bind';
export type * from './model/contract';
export { attachEngine, type Engine, type EngineQuestion } from './engine';
export { createGame } from './game';
export { UnreadableError } from './model/unreadable';
