import { Module } from '@nestjs/common';
import { BearerTokens } from './bearer-tokens.js';
import { CreatePrincipal } from './create-principal.js';

@Module({ providers: [BearerTokens, CreatePrincipal], exports: [BearerTokens] })
export class PrincipalsModule {}
