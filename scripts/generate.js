// Rewrites the client's generated files and the schemas in docs from the built server. With --check
// it writes nothing, and fails if one of them is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import openapiTS, { astToString } from 'openapi-typescript';
import { format, resolveConfig } from 'prettier';
import { configurationSchema } from '#configuration';
import * as database from '#database';
import * as eventLog from '#event-log';
import { printGraphqlSchema } from '#graphql';
import * as runtime from '#runtime';
import * as vault from '#vault';
import { applicationOn, NEST_OPTIONS } from '../dist/apps/server/src/application.js';
import { describeApi } from '../dist/apps/server/src/openapi.js';

const HEADING = '// Written by `npm run generate` from the OpenAPI document. Do not edit.\n\n';

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

/** In preview Nest constructs nothing, so empty values can stand in for the database and the rest. */
async function readDocument() {
  const providers = Object.values({ ...database, ...eventLog, ...runtime, ...vault })
    .filter((exported) => typeof exported === 'function')
    .map((provide) => ({ provide, useValue: {} }));
  const app = await NestFactory.create(applicationOn({ providers }), new FastifyAdapter(), {
    ...NEST_OPTIONS,
    preview: true,
  });
  return JSON.parse(JSON.stringify(describeApi(app)));
}

/** Swagger knows a view by its name alone, and silently describes a namesake as the first. */
function checkNames({ components }) {
  const libraries = fileURLToPath(new URL('../libs/', import.meta.url));
  const classes = readdirSync(libraries, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => readFileSync(libraries + file, 'utf8').match(/(?<=\bclass )\w+/g) ?? []);
  for (const name of Object.keys(components.schemas))
    if (classes.indexOf(name) !== classes.lastIndexOf(name))
      fail(`Two classes are named ${name}, which the OpenAPI document cannot tell apart.`);
}

function routesOf({ paths }) {
  const routes = new Map();
  for (const [path, methods] of Object.entries(paths))
    for (const [method, { operationId, summary, responses }] of Object.entries(methods)) {
      if (routes.has(operationId))
        throw new Error(`Two routes are named ${operationId}. Rename the method of one.`);
      const [status, { content } = {}] =
        Object.entries(responses).find(([code]) => code.startsWith('2')) ?? [];
      // A route that only redirects is for a browser to follow.
      if (!status) continue;
      const isFile = status !== '204' && !content?.['application/json'];
      const route = JSON.stringify([method, path, ...(isFile ? ['file'] : [])]);
      routes.set(operationId, `/** ${summary} */\n${operationId}: ${route},\n`);
    }
  return `export const ROUTES = {\n${[...routes.values()].join('')}} as const;`;
}

/** The values of the fields that the command line offers as choices. */
function choicesOf({ components: { schemas } }) {
  const valuesOf = (view, field) => schemas[view].properties[field].enum;
  const choices = {
    authType: valuesOf('AuthInput', 'type'),
    callStatus: valuesOf('CallView', 'status'),
    effect: valuesOf('RuleView', 'effect'),
    group: valuesOf('SuggestionView', 'group'),
    mode: valuesOf('AgentView', 'mode'),
    toolState: valuesOf('ToolView', 'state'),
  };
  return `export const CHOICES = ${JSON.stringify(choices)} as const;`;
}

const document = await readDocument();
checkNames(document);
const types = await openapiTS(document, {
  defaultNonNullable: false,
  emptyObjectsUnknown: true,
});
const files = {
  'libs/client/src/generated/choices.ts': HEADING + choicesOf(document),
  'libs/client/src/generated/routes.ts': HEADING + routesOf(document),
  'libs/client/src/generated/schema.ts': HEADING + astToString(types),
  'docs/schema.graphql': HEADING.replace('//', '#') + (await printGraphqlSchema(document)),
  'docs/configuration.schema.json': JSON.stringify(configurationSchema()),
};

for (const [name, source] of Object.entries(files)) {
  const filepath = fileURLToPath(new URL(`../${name}`, import.meta.url));
  const text = await format(source, { ...(await resolveConfig(filepath)), filepath });
  if (existsSync(filepath) && readFileSync(filepath, 'utf8') === text) continue;
  if (process.argv.includes('--check'))
    fail(`${filepath} is stale. Run "npm run generate" and commit the result.`);
  else writeFileSync(filepath, text);
}
