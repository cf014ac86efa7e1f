import { Module } from '@nestjs/common';
import { ListClaims } from './list-claims.js';

@Module({ providers: [ListClaims] })
export class ClaimsModule {}
