import type { ReactNode } from 'react';
import type { Client } from '#client/http';
import type { FieldProps } from '../ui/field.js';

export type Answers = Partial<Record<string, string>>;

export interface Question extends Pick<
  FieldProps,
  'label' | 'hint' | 'required' | 'type' | 'min' | 'max' | 'placeholder' | 'suggestions'
> {
  name: string;
  initial?: string;
}

/**
 * A change that a person confirms. It is made from the thing as it was when they were asked, and sends that version,
 * so what they agreed to is what happens, whatever the page has learnt since.
 */
export interface Action {
  /** On the button that starts it, and on the one that confirms it. */
  verb: string;
  title: string;
  consequence: ReactNode;
  danger?: boolean;
  questions: Question[];
  /** What these answers would bring about. */
  preview?: (answers: Answers) => ReactNode;
  run: (client: Client, answers: Answers) => Promise<unknown>;
  done: string;
}

export const reasonQuestion = (required: boolean): Question => ({
  name: 'reason',
  label: required ? 'Reason' : 'Reason (optional)',
  hint: 'Kept in the ledger, with your name.',
  required,
});
