import { CommandHandler, QueryHandler } from '@nestjs/cqrs';
import { Imports } from '#ledger';
import { type Answer, type Handler, Request } from '../requests/request.js';

export class CommitImport extends Request<'imports.commit'> {}

@CommandHandler(CommitImport)
export class CommitImportHandler implements Handler<CommitImport> {
  constructor(private readonly imports: Imports) {}

  execute({ caller, input }: CommitImport): Answer<'imports.commit'> {
    return this.imports.commit(caller, input);
  }
}

export class ReportImport extends Request<'imports.report'> {}

@QueryHandler(ReportImport)
export class ReportImportHandler implements Handler<ReportImport> {
  constructor(private readonly imports: Imports) {}

  execute({ caller, input }: ReportImport): Answer<'imports.report'> {
    return this.imports.report(caller, input);
  }
}

export class DiscardImport extends Request<'imports.discard'> {}

@CommandHandler(DiscardImport)
export class DiscardImportHandler implements Handler<DiscardImport> {
  constructor(private readonly imports: Imports) {}

  execute({ caller, input }: DiscardImport): Answer<'imports.discard'> {
    return this.imports.discard(caller, input);
  }
}
