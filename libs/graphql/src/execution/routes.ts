import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { INestApplicationContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { ExternalContextCreator, MetadataScanner, ModulesContainer } from '@nestjs/core';
import { RouteParamsFactory } from '@nestjs/core/router/route-params-factory.js';
import { ROUTE } from '#api';
import { JsonDocument, stringify } from '#json';
import { known } from '#policy';
import { Settings } from '#runtime';
import { argumentFor, type Operation } from '../schema/operations.js';

type Handler = (...args: unknown[]) => Promise<unknown>;

/** The HTTP request that carried an operation. A WebSocket has no response. */
export interface Carrier {
  headers: IncomingHttpHeaders;
  response?: ServerResponse;
}

/** Runs controllers' methods behind the same guard and validation as a REST request meets. */
export class Routes {
  private readonly handlers = new Map<string, Handler>();
  private readonly maxNesting: number;

  constructor(app: INestApplicationContext) {
    this.maxNesting = app.get(Settings).maxNesting;
    const creator = app.get(ExternalContextCreator);
    const factory = new RouteParamsFactory();
    const parameters = {
      exchangeKeyForValue: (type: number, data: unknown, [req, res]: [object, object]): unknown =>
        factory.exchangeKeyForValue(type, data as string, { req, res, next: () => undefined }),
    };
    const modules = [...app.get(ModulesContainer).values()];
    for (const { instance } of modules.flatMap(({ controllers }) => [...controllers.values()])) {
      const controller = instance as Record<string, Handler>;
      const prototype = Object.getPrototypeOf(controller) as object;
      for (const name of new MetadataScanner().getAllMethodNames(prototype)) {
        const method = known(controller[name]);
        if (!Reflect.hasMetadata(ROUTE, method)) continue;
        // Without the filters, which would answer for the whole request.
        const handler = creator.create(
          controller,
          method,
          name,
          ROUTE_ARGS_METADATA,
          parameters,
          undefined,
          undefined,
          { guards: true, interceptors: true, filters: false },
        );
        this.handlers.set(name, handler);
      }
    }
  }

  run(operation: Operation, args: Record<string, unknown>, carrier: Carrier): Promise<unknown> {
    const given: Record<'path' | 'query' | 'header', Record<string, unknown>> = {
      path: {},
      query: {},
      header: { ...carrier.headers },
    };
    for (const parameter of operation.parameters) {
      const { name, in: place } = parameter;
      const value = args[argumentFor(parameter)] ?? undefined;
      if (value !== undefined) given[place][place === 'header' ? name.toLowerCase() : name] = value;
    }
    const document =
      operation.body && JsonDocument.read(stringify(args.input ?? {}), this.maxNesting);
    const { path: params, query, header: headers } = given;
    // Always a POST, so that a session's cookie counts only from our own pages.
    const request = { method: 'POST', headers, params, query, document, body: document?.value };
    const reply = { raw: carrier.response, status: () => reply };
    return known(this.handlers.get(operation.name))(request, reply);
  }
}
