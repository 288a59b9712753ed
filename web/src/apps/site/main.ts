import '../../platform/ui/styles';
import { loadLanguage } from '../shell/load-language';

void loadLanguage().then(() => import('./start'));
