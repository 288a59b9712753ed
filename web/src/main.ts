import './ui/styles';
import './app/app';
