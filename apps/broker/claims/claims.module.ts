import { Module } from '@nestjs/common';
import { ListClaimsHandler } from './list-claims.js';
import { ListMovesHandler } from './list-moves.js';

@Module({ providers: [ListClaimsHandler, ListMovesHandler] })
export class ClaimsModule {}
