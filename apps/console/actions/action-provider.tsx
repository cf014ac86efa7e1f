import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { Notice } from '../ui/states.js';
import type { Action } from './action.js';
import { ActionDialog } from './dialog.js';

const TOAST_MS = 6000;

const StartActionContext = createContext<(action: Action) => void>(() => undefined);

export const useStartAction = (): ((action: Action) => void) => use(StartActionContext);

/** Holds the dialog above the pages, so that it outlives the row that it was opened from. */
export function ActionProvider({ children }: { children: ReactNode }): ReactNode {
  const [action, setAction] = useState<Action>();
  const [finished, setFinished] = useState<Action>();
  useEffect(() => {
    if (!finished) return;
    const timer = setTimeout(() => setFinished(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [finished]);
  return (
    <StartActionContext value={setAction}>
      {children}
      {action && (
        <ActionDialog
          key={action.title}
          action={action}
          onDone={() => setFinished(action)}
          onClose={() => setAction((open) => (open === action ? undefined : open))}
        />
      )}
      <div className="toast" role="status">
        {finished && <Notice tone="good">{finished.done}</Notice>}
      </div>
    </StartActionContext>
  );
}

export function ActionButtons({ actions, small }: { actions: Action[]; small?: boolean }): ReactNode {
  const startAction = useStartAction();
  return actions.map((action) => (
    <button
      key={action.verb}
      className={['button', small && 'small', action.danger && 'caution'].filter(Boolean).join(' ')}
      aria-haspopup="dialog"
      onClick={() => startAction(action)}
    >
      {action.verb}
    </button>
  ));
}
