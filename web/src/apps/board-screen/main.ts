import '../../platform/ui/styles';
import './screen';
