import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { HostledgerError } from '#contracts';
import { isOutage, messageOf } from '../data/errors.js';
import { refresh } from '../data/live.js';
import { useSession } from '../session/session.js';
import { Field } from '../ui/field.js';
import { Notice } from '../ui/states.js';
import type { Action, Answers } from './action.js';

interface DialogProps {
  action: Action;
  onDone: () => void;
  onClose: () => void;
}

const given = (answers: Answers): Answers =>
  Object.fromEntries(Object.entries(answers).map(([name, text]) => [name, text?.trim() || undefined]));

function failureText(error: unknown): string {
  if (error instanceof HostledgerError && error.details.field === 'ifVersion')
    return 'It has changed since you were asked, so this was not done. Cancel, and look at it again.';
  return isOutage(error) ? `It is not known whether this was done: ${messageOf(error)}` : messageOf(error);
}

export function ActionDialog({ action, onDone, onClose }: DialogProps): ReactNode {
  const { client } = useSession();
  const queries = useQueryClient();
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const cancel = useRef<HTMLButtonElement>(null);
  const [answers, setAnswers] = useState<Answers>(() =>
    Object.fromEntries(action.questions.map(({ name, initial }) => [name, initial])),
  );
  const { mutate, isPending, error } = useMutation({
    networkMode: 'always',
    mutationFn: () => action.run(client, given(answers)),
    onSettled: () => void refresh(queries),
    onSuccess() {
      dialog.current?.close();
      onDone();
    },
  });

  useEffect(() => {
    dialog.current?.showModal();
    // Focus Cancel, so that an accidental Enter does not confirm a dangerous action.
    if (action.danger && !action.questions.some(({ required }) => required)) cancel.current?.focus();
  }, [action]);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      aria-describedby={`${id}-consequence`}
      onClose={onClose}
      onCancel={(event) => isPending && event.preventDefault()}
    >
      <form
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending) mutate();
        }}
      >
        <h2 id={id}>{action.title}</h2>
        <div id={`${id}-consequence`} className="consequence">
          {action.consequence}
        </div>
        {action.questions.map(({ name, initial, ...field }) => (
          <Field
            key={name}
            defaultValue={initial}
            onValue={(text) => setAnswers((before) => ({ ...before, [name]: text }))}
            {...field}
          />
        ))}
        {action.preview && <div aria-live="polite">{action.preview(given(answers))}</div>}
        {error && <Notice tone="danger">{failureText(error)}</Notice>}
        <footer className="row">
          <button
            ref={cancel}
            type="button"
            className="button"
            disabled={isPending}
            onClick={() => dialog.current?.close()}
          >
            Cancel
          </button>
          <button className={`button ${action.danger ? 'destructive' : 'primary'}`} aria-disabled={isPending}>
            {action.verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
