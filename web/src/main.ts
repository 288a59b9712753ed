import '@fontsource-variable/fraunces/wght.css';
import '@fontsource-variable/inter/wght.css';
import './ui/theme.css';
import './ui/base.css';
import './ui/controls.css';
import './app/app';
