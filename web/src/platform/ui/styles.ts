import '@fontsource-variable/fraunces/wght.css';
import '@fontsource-variable/inter/wght.css';
import './theme.css';
import './base.css';
import './controls.css';
