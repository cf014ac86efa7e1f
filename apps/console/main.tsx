import './data/no-eval.js';
import './styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startTokenStore } from './session/token.js';
import { Shell } from './shell/shell.js';
import { startTheme } from './shell/theme.js';
import { AuthGate } from './sign-in/auth-gate.js';

startTokenStore();
startTheme();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <AuthGate>
      <Shell />
    </AuthGate>
  </StrictMode>,
);
