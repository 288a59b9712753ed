import { needsPassword } from '../../platform/net/machine';
import '../../widgets/undo/undo-bar';
import './password-page';
import './screen';

void needsPassword().then((isLocked) =>
  document.body.prepend(document.createElement(isLocked ? 'hb-password-page' : 'hb-board-screen')),
);
document.body.append(document.createElement('hb-undo-bar'));
