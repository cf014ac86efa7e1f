import { Injectable } from '@nestjs/common';
import { HostledgerError, type Resolved } from '#contracts';
import { bmcAfterUpdate, bmcHostNames, bmcOfHost, type State } from '#domain';
import { Ledger } from '#ledger';
import { type Answer, Handles, type Request } from '../requests/request.js';
import { BmcNames } from './bmc-names.js';

type Name = 'hosts.register' | 'hosts.update' | 'hosts.restore' | 'hosts.maintain';
type Bmc = Parameters<typeof bmcHostNames>[0];

/** Looks up a BMC's names before the command is queued, since a rule does no I/O. */
@Injectable()
abstract class Resolving {
  constructor(
    protected readonly ledger: Ledger,
    private readonly names: BmcNames,
  ) {}

  protected async resolve(name: Name, { caller }: Request<Name>, bmcOf: (state: State) => Bmc): Promise<Resolved> {
    const { result } = await this.ledger.read(caller, name, (state) => {
      try {
        return bmcHostNames(bmcOf(state));
      } catch (error) {
        // The rule refuses it too, unless this is a repeat of a request that has renamed the host.
        if (error instanceof HostledgerError) return [];
        throw error;
      }
    });
    return this.names.resolve(result);
  }
}

@Handles('hosts.register')
export class RegisterHost extends Resolving {
  async execute(request: Request<'hosts.register'>): Answer<'hosts.register'> {
    const { caller, input } = request;
    if (bmcHostNames(input.bmc).length === 0) return this.ledger.execute(caller, 'hosts.register', input);
    const resolved = await this.resolve('hosts.register', request, () => input.bmc);
    return this.ledger.execute(caller, 'hosts.register', { ...input, resolved });
  }
}

@Handles('hosts.update')
export class UpdateHost extends Resolving {
  async execute(request: Request<'hosts.update'>): Answer<'hosts.update'> {
    const { caller, input } = request;
    if (!input.bmc) return this.ledger.execute(caller, 'hosts.update', input);
    const resolved = await this.resolve('hosts.update', request, (state) => bmcAfterUpdate(state, input));
    return this.ledger.execute(caller, 'hosts.update', { ...input, resolved });
  }
}

@Handles('hosts.restore')
export class RestoreHost extends Resolving {
  async execute(request: Request<'hosts.restore'>): Answer<'hosts.restore'> {
    const { caller, input } = request;
    const resolved = await this.resolve('hosts.restore', request, (state) => bmcOfHost(state, input));
    return this.ledger.execute(caller, 'hosts.restore', { ...input, resolved });
  }
}

@Handles('hosts.maintain')
export class MaintainHost extends Resolving {
  async execute(request: Request<'hosts.maintain'>): Answer<'hosts.maintain'> {
    const { caller, input } = request;
    if (input.maintenance !== false) return this.ledger.execute(caller, 'hosts.maintain', input);
    const resolved = await this.resolve('hosts.maintain', request, (state) => bmcOfHost(state, input));
    return this.ledger.execute(caller, 'hosts.maintain', { ...input, resolved });
  }
}
