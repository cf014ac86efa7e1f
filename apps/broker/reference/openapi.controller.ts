import { Controller, Get, Header } from '@nestjs/common';
import { openApi } from './openapi.js';

/** Open to all, since the document holds nothing of the ledger. It is made when it is first asked for. */
@Controller()
export class OpenApiController {
  #document: Buffer | undefined;

  @Get('openapi.json')
  @Header('Content-Type', 'application/json; charset=utf-8')
  document(): Buffer {
    return (this.#document ??= Buffer.from(JSON.stringify(openApi())));
  }
}
