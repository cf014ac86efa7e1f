import { useMutation, useQueryClient } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Attention, type AttentionKind, type FleetStatus, messageOf } from '#contracts';
import { useStartAction } from '../actions/action-provider.js';
import { refresh } from '../data/refresh.js';
import { useRead } from '../data/read.js';
import { useParams } from '../data/url.js';
import { useMay, useSession } from '../session/session.js';
import { Copyable } from '../ui/copy.js';
import { number, withMoments } from '../ui/format.js';
import { Card, Page } from '../ui/layout.js';
import { Empty, Loaded, Notice } from '../ui/states.js';
import { PAGE_ROWS, Pager } from '../ui/table.js';
import { Ago } from '../ui/time.js';
import { type Kind, kindOf, kindsIn } from './kinds.js';
import { pathOf, type Remedy, remedyOf } from './remedies.js';

const FIRST_ITEMS = 8;

function RemedyButton({ remedy, id, name }: { remedy: Remedy; id: string; name: string }): ReactNode {
  const { client } = useSession();
  const queries = useQueryClient();
  const startAction = useStartAction();
  const { mutate, error } = useMutation({
    networkMode: 'always',
    mutationFn: () => remedy.prepare(client, id),
    onSuccess: (action) => (action ? startAction(action) : void refresh(queries)),
  });
  return (
    <>
      {error && <Notice tone="danger">{messageOf(error)}</Notice>}
      <button
        className="button small"
        aria-haspopup="dialog"
        aria-label={`${remedy.verb} ${name}`}
        onClick={() => mutate()}
      >
        {remedy.verb}
      </button>
    </>
  );
}

function Item({ item }: { item: Attention }): ReactNode {
  const { id, name, tenant, since, message, command, role, orTenant } = item;
  const may = useMay();
  const isForOthers = useSession().self.tenant !== undefined && role !== undefined;
  const path = pathOf(item);
  const remedy = remedyOf(item);
  return (
    <li>
      <div className="subject">
        {path ? <Link href={path}>{name}</Link> : <strong>{name}</strong>}
        <small>
          {tenant}
          {tenant && since && ' · '}
          {since && <Ago time={since} />}
        </small>
      </div>
      <p className="sentence">
        {withMoments(message)}
        {role && (isForOthers ? `. Ask an ${role}.` : `. This takes ${orTenant ? 'its tenant or ' : ''}an ${role}.`)}
      </p>
      {id && remedy && may(remedy.needs) ? (
        <RemedyButton remedy={remedy} id={id} name={name} />
      ) : (
        !isForOthers && <Copyable text={command} label={`the command for ${name}`} />
      )}
    </li>
  );
}

function Items({ items }: { items: Attention[] }): ReactNode {
  return (
    <ul className="items">
      {items.map((item) => (
        <Item key={`${item.id} ${item.name} ${item.message}`} item={item} />
      ))}
    </ul>
  );
}

function FirstOfKind({ kind: { kind, title, lead }, status }: { kind: Kind; status: FleetStatus }): ReactNode {
  const items = status.attention.filter((item) => item.kind === kind).slice(0, FIRST_ITEMS);
  const total = status.attentionCounts[kind] ?? 0;
  return (
    <Card title={title} lead={lead} tools={<span className="count">{number(total)}</span>}>
      <Items items={items} />
      {items.length < total && (
        <footer className="pager">
          <span className="muted">
            {number(items.length)} of {number(total)}
          </span>
          <Link className="button small" href={`/attention/${kind}`}>
            Show all
          </Link>
        </footer>
      )}
    </Card>
  );
}

export function AttentionKindPage({ kind }: { kind: AttentionKind }): ReactNode {
  const [{ page }] = useParams();
  const query = useRead('attention.list', { kind, page, limit: PAGE_ROWS });
  const total = useRead('fleet.status', {}).data?.attentionCounts[kind];
  const { title, lead } = kindOf(kind);
  return (
    <Page title={title} lead={lead} parent={{ title: 'Needs attention', href: '/attention' }}>
      <div className="card">
        <Loaded query={query}>
          {({ items, next }) => (
            <>
              {items.length === 0 ? (
                <Empty title={page ? 'There are no more' : 'There are none'} icon={CircleCheck} />
              ) : (
                <Items items={items} />
              )}
              <Pager next={next}>{total && `${number(total)} in all`}</Pager>
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}

export function AttentionPage(): ReactNode {
  const query = useRead('fleet.status', {});
  return (
    <Page title="Needs attention" lead="What waits for a person, the most urgent first.">
      <Loaded query={query}>
        {(status) =>
          status.attention.length === 0 ? (
            <div className="card">
              <Empty title="Nothing needs attention" icon={CircleCheck} />
            </div>
          ) : (
            kindsIn(status).map((kind) => <FirstOfKind key={kind.kind} kind={kind} status={status} />)
          )
        }
      </Loaded>
    </Page>
  );
}
