import { SearchX, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useSession } from '../session/session.js';
import { Empty } from '../ui/states.js';

export function NoHosts({ filtered }: { filtered: boolean }): ReactNode {
  const { tenant } = useSession().self;
  if (filtered) return <Empty title="No host matches" icon={SearchX} />;
  return tenant ? (
    <Empty title={`${tenant} holds no hosts`} icon={Server}>
      <Link href="/claims/new">Claim some</Link>
    </Empty>
  ) : (
    <Empty title="No hosts yet" icon={Server}>
      An operator adds them with <code>hostledger host import FILE</code>
    </Empty>
  );
}
