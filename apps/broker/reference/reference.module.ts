import { Module } from '@nestjs/common';
import { OpenApiController } from './openapi.controller.js';
import { ViewerRoutes } from './viewer-routes.js';

@Module({ controllers: [OpenApiController], providers: [ViewerRoutes] })
export class ReferenceModule {}
