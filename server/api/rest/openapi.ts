import { z } from 'zod';
import { problemSchema } from '../problems';
import type { Route } from './route';
import { ROUTES } from './routes';

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    // An answer may gain fields in a later release.
    override: ({ jsonSchema }) =>
      void (jsonSchema.additionalProperties === false && delete jsonSchema.additionalProperties),
  });
  return converted;
}

function operationOf({
  path,
  summary,
  access,
  params,
  body,
  mediaType,
  status = 200,
  responseType,
  response,
}: Route): object {
  const { properties = {}, required = [] } = params ? jsonSchema(params, 'input') : {};
  return {
    summary,
    security: [{ [`${access}Token`]: [] }],
    parameters: Object.entries(properties).map(([name, schema]) => ({
      name,
      in: path.includes(`{${name}}`) ? 'path' : 'query',
      required: required.includes(name),
      schema,
    })),
    requestBody: body && {
      required: true,
      content: { [mediaType ?? 'application/json']: { schema: jsonSchema(body, 'input') } },
    },
    responses: {
      [status]: {
        description: 'Done.',
        content: { [responseType ?? 'application/json']: { schema: jsonSchema(response, 'output') } },
      },
      default: {
        description: 'Refused, with the cause.',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      },
    },
  };
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of ROUTES)
    (paths[`/api/v1${route.path}`] ??= {})[route.method.toLowerCase()] = operationOf(route);
  const bearer = (description: string): object => ({ type: 'http', scheme: 'bearer', description });
  return {
    openapi: '3.1.0',
    info: { title: 'Highwater', version: '1', license: { name: 'Apache-2.0', identifier: 'Apache-2.0' } },
    paths,
    components: {
      schemas: { Problem: jsonSchema(problemSchema, 'output') },
      securitySchemes: {
        apiToken: bearer("An organisation's API token."),
        agentToken: bearer("One cluster's agent token."),
      },
    },
  };
}
