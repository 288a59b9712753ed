// The entry point `halfboard-web/study`. It needs `WebSocket`, and no DOM.

export type { Edit, StudyPerson } from '../../core/protocol/studies';
export type { EditStore, PendingEdit } from './command-queue';
export { joinStudy, type Study, type StudyOptions, type StudyRefusal } from './study';
