import { type Actor, type Attention, ID_PATTERN, isOperationName, operations, type Role } from '#contracts';

/** How to name a thing in a command. The command line takes any UUID for an id, also one that is a name. */
export const wordFor = ({ id, name }: { id: string; name: string }): string => (ID_PATTERN.test(name) ? id : name);

/** Who may run a suggested command. What is no operation, such as `recover` or `agent`, is an admin's to run. */
function rolesFor(command: string): readonly Role[] {
  const [, noun = '', verb = '', ...rest] = command.split(' ');
  const action = verb === 'renew' ? 'update' : verb.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const operation = [`${noun}s.${action}`, `${noun}.${action}`].find(isOperationName);
  return operation && !rest.includes('--force') ? operations[operation].roles : ['admin'];
}

/** Adds who must run the item's command, if the caller may not. */
export function withRole(item: Attention, caller: Actor['role']): Attention {
  if (!item.command.startsWith('hostledger ')) return item;
  const roles = rolesFor(item.command);
  if (roles.some((role) => role === caller)) return item;
  const role = roles.includes('operator') ? 'operator' : 'admin';
  return item.tenant && roles.includes('tenant') ? { ...item, role, orTenant: true } : { ...item, role };
}
