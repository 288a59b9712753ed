import '../ui/styles';
import './screen';
