import { z } from 'zod';
import type { TokenGrant } from '../../accounts/tokens';
import type { Instant } from '../../model/vocabulary';
import type { OrgDb } from '../../platform/database';
import { parseInput, timeSchema } from '../../platform/validation';
import { parseJson, readBody } from '../request-body';

const BODY_BYTES = 1024 ** 2;

export interface Call {
  db: OrgDb;
  grant: TokenGrant;
  now: Instant;
  request: Request;
}

interface Description {
  method: 'GET' | 'POST';
  /** Under /api/v1, with `{name}` for a parameter. */
  path: string;
  summary: string;
  /** The kind of token that may call it. */
  access: 'api' | 'agent';
  /** From the path and the query string. */
  params?: z.ZodObject;
  body?: z.ZodType;
  /** Of the body, where that is not JSON. */
  mediaType?: string;
  status?: number;
  response: z.ZodType;
  responseType?: string;
}

export interface Route extends Description {
  call(call: Call, params: Record<string, string>): Promise<Response>;
}

interface Definition<Params extends z.ZodObject, Body, Answer> extends Description {
  params?: Params;
  body?: z.ZodType<Body>;
  /** For a route that reads and checks its own body. */
  documentedBody?: z.ZodType;
  response: z.ZodType<unknown, Answer>;
  handle(input: Call & { params: z.output<Params>; body: Body }): Promise<NoInfer<Answer> | Response>;
}

/** One REST route. The same schemas check the request, shape the answer and make the OpenAPI document. */
export function route<Params extends z.ZodObject, Body, Answer>(
  definition: Definition<Params, Body, Answer>,
): Route {
  const { handle, documentedBody, ...description } = definition;
  return {
    ...description,
    body: documentedBody ?? definition.body,
    async call(call, given) {
      const params = (definition.params && parseInput(definition.params, given)) as z.output<Params>;
      const body = (definition.body &&
        parseInput(definition.body, parseJson(await readBody(call.request, BODY_BYTES)))) as Body;
      const answer = await handle({ ...call, params, body });
      return answer instanceof Response
        ? answer
        : Response.json(definition.response.parse(answer), { status: definition.status });
    },
  };
}

/** A time in a query string, where the plus of an offset often arrives as a space. */
export const timeParam = z
  .string()
  .overwrite((text) => text.replace(/ (?=\d\d:\d\d$)/, '+'))
  .meta({ format: 'date-time' })
  .pipe(timeSchema)
  .transform(Date.parse)
  .refine((at) => at >= 0, 'must not be before 1970');

export const instantOut = z
  .number()
  .transform((at) => new Date(at).toISOString())
  .pipe(z.iso.datetime());
