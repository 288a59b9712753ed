import '../../platform/ui/styles';
import '../shell/app';
