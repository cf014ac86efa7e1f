import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronLeft } from 'lucide-react';
import { Fragment, type ReactNode, useId } from 'react';
import { Link } from 'wouter';
import { isOutage } from '../data/errors.js';
import { Loaded } from './states.js';

interface PageProps {
  title: string;
  lead?: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  parent?: { title: string; href: string };
  children: ReactNode;
}

export function Page({ title, lead, badges, actions, parent, children }: PageProps): ReactNode {
  return (
    <>
      <title>{`${title} · hostledger`}</title>
      <header className="page-head">
        <div>
          {parent && (
            <Link className="parent" href={parent.href}>
              <ChevronLeft />
              {parent.title}
            </Link>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </>
  );
}

interface CardProps {
  title: string;
  lead?: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}

export function Card({ title, lead, tools, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {tools && <div className="tools">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

/** Named values; those that are absent are left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => Boolean(value) || value === 0)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

interface TileProps {
  label: string;
  value: string;
  note: string;
  href: string;
}

export function Tile({ label, value, note, href }: TileProps): ReactNode {
  return (
    <Link className="card tile" href={href}>
      <span className="muted">{label}</span> <strong>{value}</strong> <small>{note}</small>
    </Link>
  );
}

interface LoadedPageProps<T> extends Pick<PageProps, 'title' | 'parent'> {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}

/** A page whose title comes from its data. `title` is used while it loads and after a failure. */
export function LoadedPage<T>({ query, children, ...page }: LoadedPageProps<T>): ReactNode {
  if (query.data !== undefined && (!query.error || isOutage(query.error))) return children(query.data);
  return (
    <Page {...page}>
      <div className="card">
        <Loaded query={query}>{() => null}</Loaded>
      </div>
    </Page>
  );
}
