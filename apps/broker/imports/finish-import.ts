import { Imports } from '#ledger';
import { type Answer, Handles, type Request } from '../requests/request.js';

@Handles('imports.commit')
export class CommitImport {
  constructor(private readonly imports: Imports) {}

  execute({ caller, input }: Request<'imports.commit'>): Answer<'imports.commit'> {
    return this.imports.commit(caller, input);
  }
}

@Handles('imports.report')
export class ReportImport {
  constructor(private readonly imports: Imports) {}

  execute({ caller, input }: Request<'imports.report'>): Answer<'imports.report'> {
    return this.imports.report(caller, input);
  }
}

@Handles('imports.discard')
export class DiscardImport {
  constructor(private readonly imports: Imports) {}

  execute({ caller, input }: Request<'imports.discard'>): Answer<'imports.discard'> {
    return this.imports.discard(caller, input);
  }
}
