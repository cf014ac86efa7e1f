import './data/no-eval.js';
import './styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Gate } from './session/gate.js';
import { startTokenStore } from './session/token.js';
import { Shell } from './shell/shell.js';
import { startTheme } from './shell/theme.js';

startTokenStore();
startTheme();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Gate>
      <Shell />
    </Gate>
  </StrictMode>,
);
