import { Module } from '@nestjs/common';
import { BearerTokens } from './bearer-tokens.js';
import { CreatePrincipalHandler } from './create-principal.js';

@Module({ providers: [BearerTokens, CreatePrincipalHandler], exports: [BearerTokens] })
export class PrincipalsModule {}
