import '../shell/app';
import { prepareForOffline } from './offline';

// The development server does not build the worker.
if (import.meta.env.PROD) void prepareForOffline();
