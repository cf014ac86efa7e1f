import { Module } from '@nestjs/common';
import { AskAuditHandler } from './ask-audit.js';
import { SignCheckpointHandler } from './sign-checkpoint.js';

@Module({ providers: [AskAuditHandler, SignCheckpointHandler] })
export class AuditModule {}
