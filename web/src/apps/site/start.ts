import '../shell/app';
import '../../widgets/inbox/inbox';
import { prepareForOffline } from './offline';
import { followRenaming } from './renaming';

// The development server does not build the worker.
if (import.meta.env.PROD) void prepareForOffline();
void followRenaming();
