import { Module } from '@nestjs/common';
import { ListClaimsHandler } from './list-claims.js';

@Module({ providers: [ListClaimsHandler] })
export class ClaimsModule {}
