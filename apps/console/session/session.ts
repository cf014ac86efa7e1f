import { createContext, use } from 'react';
import type { Client } from '#client/http';
import { type OperationName, operations, type Principal } from '#contracts';

export interface Session {
  client: Client;
  self: Principal;
  /** The ledger's position at sign-in. */
  position: number;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('nobody is signed in');
  return session;
}

export type May = (operation: OperationName) => boolean;

/** Decides which actions to show. The broker enforces permissions, from the same table. */
export function useMay(): May {
  const { role } = useSession().self;
  return (operation) => operations[operation].roles.includes(role);
}
