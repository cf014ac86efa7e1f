import { HostledgerError, type Input } from '#contracts';
import { bmcAfterUpdate, bmcHostNames, type State } from '#domain';
import { Ledger } from '#ledger';
import { type Answer, Handles, type Request } from '../requests/request.js';
import { BmcNames } from './bmc-names.js';

@Handles('hosts.register')
export class RegisterHost {
  constructor(
    private readonly ledger: Ledger,
    private readonly names: BmcNames,
  ) {}

  async execute({ caller, input }: Request<'hosts.register'>): Answer<'hosts.register'> {
    const names = bmcHostNames(input.bmc);
    if (names.length === 0) return this.ledger.execute(caller, 'hosts.register', input);
    await this.ledger.read(caller, 'hosts.register', () => {});
    return this.ledger.execute(caller, 'hosts.register', { ...input, resolved: await this.names.resolve(names) });
  }
}

function namesAfter(state: State, input: Input<'hosts.update'>): string[] {
  try {
    return bmcHostNames(bmcAfterUpdate(state, input));
  } catch (error) {
    // The rule refuses it too, unless this is a repeat of an update that has renamed the host.
    if (error instanceof HostledgerError) return [];
    throw error;
  }
}

@Handles('hosts.update')
export class UpdateHost {
  constructor(
    private readonly ledger: Ledger,
    private readonly names: BmcNames,
  ) {}

  async execute({ caller, input }: Request<'hosts.update'>): Answer<'hosts.update'> {
    if (!input.bmc) return this.ledger.execute(caller, 'hosts.update', input);
    const { result: names } = await this.ledger.read(caller, 'hosts.update', (state) => namesAfter(state, input));
    return this.ledger.execute(caller, 'hosts.update', { ...input, resolved: await this.names.resolve(names) });
  }
}
