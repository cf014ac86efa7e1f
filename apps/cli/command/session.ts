import type { Command } from 'commander';
import type { Client } from '#client';
import { findConfig, findDatabase, type DatabaseAccess } from '../config/client-config.js';
import { without } from '../input/fields.js';
import { Printer } from '../output/print.js';
import { note } from '../output/progress.js';
import { sharedFlags, sharedOptions, type SharedFlags } from './define.js';

/** What any action gets. Nothing is read or opened until it is asked for. */
export interface Invocation {
  print: Printer;
  flags: SharedFlags;
  /** Closed when the action ends. */
  connect(): Promise<Client>;
  database(): DatabaseAccess;
}

export interface Session extends Invocation {
  client: Client;
}

type Action<S, A extends unknown[]> = (session: S, ...args: A) => Promise<void> | void;

/** Makes a commander action. After the invocation come the command's arguments, and then its flags. */
export function action<A extends unknown[]>(act: Action<Invocation, A>): (this: Command, ...args: A) => Promise<void> {
  return async function (...args) {
    const flags = sharedFlags(this);
    let opened: Promise<Client> | undefined;
    const invocation: Invocation = {
      flags,
      print: new Printer(flags.output ?? 'table'),
      connect: () => (opened ??= open(flags)),
      database: () => findDatabase(flags.config),
    };
    try {
      await act(invocation, ...withOwnFlags(args, this));
    } finally {
      await (await opened?.catch(() => undefined))?.close();
    }
  };
}

/** The same, for an action that always talks to a broker. */
export const online = <A extends unknown[]>(act: Action<Session, A>): ((this: Command, ...args: A) => Promise<void>) =>
  action<A>(async (invocation, ...args) => act({ ...invocation, client: await invocation.connect() }, ...args));

/** Without the shared flags, a command's flags are often the very input of its operation. */
function withOwnFlags<A extends unknown[]>(args: A, command: Command): A {
  const all = command.opts();
  const shared = sharedOptions().map((option) => option.attributeName());
  // Only fields are dropped that no action's type names.
  return args.map((arg) => (arg === all ? without(all, shared) : arg)) as A;
}

async function open(flags: SharedFlags): Promise<Client> {
  const config = findConfig(flags.config);
  const { connect } = await import('#client');
  let told: string | undefined;
  return connect(config, {
    transport: flags.transport,
    timeoutMs: flags.requestTimeout,
    onRetry: ({ message }) => {
      if (message !== told) note(`${message}; trying again`);
      told = message;
    },
  });
}
