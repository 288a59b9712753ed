import { needsPassword } from '../../platform/net/machine';
import './password-page';
import './screen';

void needsPassword().then((isLocked) =>
  document.body.prepend(document.createElement(isLocked ? 'hb-password-page' : 'hb-board-screen')),
);
