import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useNames } from '../data/read.js';
import { useParams } from '../data/url.js';
import { useSession } from '../session/session.js';
import { Choice, Field, type FieldProps } from './field.js';

export const TYPING_MS = 200;

/** Text state that is written to the URL after a pause in typing, and follows other changes of the URL. */
function useTypedParam(param: string): [string, (text: string) => void] {
  const [params, change] = useParams();
  const [draft, setDraft] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  const type = (text: string): void => {
    setDraft(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      change({ [param]: text });
      setDraft(undefined);
    }, TYPING_MS);
  };
  return [draft ?? params[param] ?? '', type];
}

export function TextFilter({ param, ...field }: Omit<FieldProps, 'onValue'> & { param: string }): ReactNode {
  const [text, type] = useTypedParam(param);
  return <Field type="search" value={text} onValue={type} {...field} />;
}

export function TimeFilter({ param, label }: { param: string; label: string }): ReactNode {
  const [text, type] = useTypedParam(param);
  const time = Date.parse(text);
  return (
    <Field
      label={`${label} (UTC)`}
      type="datetime-local"
      step={1}
      max="9999-12-31T23:59:59"
      value={Number.isNaN(time) ? '' : new Date(time).toISOString().slice(0, 19)}
      onValue={(typed) => type(typed && `${typed.length === 16 ? `${typed}:00` : typed}Z`)}
    />
  );
}

interface ChoiceFilterProps {
  param: string;
  label: string;
  options: readonly string[];
  none?: string;
}

export function ChoiceFilter({ param, none = 'All', ...choice }: ChoiceFilterProps): ReactNode {
  const [params, change] = useParams();
  return <Choice value={params[param]} none={none} onValue={(value) => change({ [param]: value })} {...choice} />;
}

export function PoolFilter(): ReactNode {
  return <ChoiceFilter param="pool" label="Pool" options={useNames('pools.list')} />;
}

export function TenantFilter(): ReactNode {
  const tenants = useNames('tenants.list');
  return !useSession().self.tenant && <ChoiceFilter param="tenant" label="Tenant" options={tenants} />;
}
