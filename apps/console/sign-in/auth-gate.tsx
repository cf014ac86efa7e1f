import { QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { connect } from '#client/http';
import { operations } from '#contracts';
import { codeOf, messageOf } from '../data/errors.js';
import { REQUEST_TIMEOUT_MS } from '../data/read.js';
import { type Session, SessionContext } from '../session/session.js';
import { setToken, useToken } from '../session/token.js';
import { Failure, Loading } from '../ui/states.js';
import { SignIn } from './sign-in.js';

/** Shows its children to a signed-in principal. Cached data is dropped when the token changes. */
export function AuthGate({ children }: { children: ReactNode }): ReactNode {
  const token = useToken();
  const [refusal, setRefusal] = useState<string>();
  if (!token) return <SignIn refusal={refusal} />;
  return (
    <SignedIn key={token} token={token} onVerdict={setRefusal}>
      {children}
    </SignedIn>
  );
}

async function openSession(token: string): Promise<Session | string> {
  if (!/^[!-~]+$/.test(token)) return 'That is not a token: it has spaces or characters outside ASCII.';
  const client = await connect({ httpUrl: location.origin, token });
  try {
    const { result: self, position } = await client.request('principals.self', {}, { timeoutMs: REQUEST_TIMEOUT_MS });
    return operations['fleet.status'].roles.includes(self.role)
      ? { client, self, position }
      : `${self.name} has the role ${self.role}. The console is for admins, operators, tenants and auditors.`;
  } catch (error) {
    if (codeOf(error) === 'Unauthenticated') return `The broker refused the token: ${messageOf(error)}`;
    throw error;
  }
}

interface SignedInProps {
  token: string;
  /** Gets the reason when the token is refused, and nothing when it is accepted. */
  onVerdict: (refusal: string | undefined) => void;
  children: ReactNode;
}

function SignedIn({ token, onVerdict, children }: SignedInProps): ReactNode {
  const [outcome, setOutcome] = useState<{ session: Session } | { error: unknown }>();
  const [queries] = useState(
    () =>
      new QueryClient({
        // The SDK retries, and the broker may be in reach when the internet is not.
        defaultOptions: {
          queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false, gcTime: 30_000 },
        },
        queryCache: new QueryCache({
          onError(error) {
            if (codeOf(error) !== 'Unauthenticated') return;
            onVerdict(`You were signed out: ${messageOf(error)}`);
            setToken(undefined);
          },
        }),
      }),
  );

  useEffect(() => {
    if (outcome) return;
    let current = true;
    openSession(token).then(
      (session) => {
        if (!current) return;
        onVerdict(typeof session === 'string' ? session : undefined);
        if (typeof session === 'string') setToken(undefined);
        else setOutcome({ session });
      },
      (error: unknown) => current && setOutcome({ error }),
    );
    return () => {
      current = false;
    };
  }, [token, onVerdict, outcome]);

  if (outcome && 'session' in outcome) {
    return (
      <SessionContext value={outcome.session}>
        <QueryClientProvider client={queries}>{children}</QueryClientProvider>
      </SessionContext>
    );
  }
  return (
    <main className="door">
      <div className="card">
        {outcome ? <Failure error={outcome.error} onRetry={() => setOutcome(undefined)} /> : <Loading />}
      </div>
    </main>
  );
}
