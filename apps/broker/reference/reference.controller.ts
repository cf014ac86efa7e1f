import { Controller, Get, Header } from '@nestjs/common';
import { openApi } from './openapi.js';
import { referencePage } from './page.js';

/** Open to all, since both hold nothing of the ledger. Each is made when it is first asked for. */
@Controller()
export class ReferenceController {
  #document: string | undefined;
  #page: string | undefined;

  @Get('openapi.json')
  @Header('Content-Type', 'application/json')
  document(): string {
    return (this.#document ??= JSON.stringify(openApi()));
  }

  @Get('docs')
  @Header('Content-Type', 'text/html; charset=utf-8')
  @Header('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'")
  page(): string {
    return (this.#page ??= referencePage());
  }
}
