import { Prisma } from './generated/client';
import type { Sql } from './raw-sql';

type Fields = Record<string, unknown>;

const CREATES = new Set(['create', 'createMany', 'createManyAndReturn']);

function ownerColumn(model: string | undefined): string {
  if (model === 'Organisation') return 'id';
  const columns = (Prisma as Fields)[`${model}ScalarFieldEnum`] as Fields | undefined;
  if (columns?.organisationId) return 'organisationId';
  throw new Error(`${model ?? 'A raw Prisma query'} can't be confined to an organisation: use db.sql.`);
}

function refuseOtherOwner(row: Fields, column: string, organisationId: string): void {
  const relation = row.organisation as { connect?: Fields } | undefined;
  const owner = relation ? (relation.connect?.id ?? null) : row[column];
  if (owner !== undefined && owner !== organisationId) {
    throw new Error("A row can't be written into another organisation.");
  }
}

/** Rewrites the arguments of a Prisma operation so that it reaches one organisation's rows only. */
export function confineArguments(
  organisationId: string,
  model: string | undefined,
  operation: string,
  args: Fields,
): Fields {
  const column = ownerColumn(model);
  const owned = (row: unknown): Fields => {
    const fields = row as Fields;
    refuseOtherOwner(fields, column, organisationId);
    return fields.organisation ? fields : { ...fields, [column]: organisationId };
  };
  if (CREATES.has(operation)) {
    return { ...args, data: Array.isArray(args.data) ? args.data.map(owned) : owned(args.data) };
  }
  const changes = (args.data ?? args.update) as Fields | undefined;
  if (changes) refuseOtherOwner(changes, column, organisationId);
  const where = (args.where ?? {}) as Fields;
  return {
    ...args,
    ...(operation === 'upsert' && { create: owned(args.create) }),
    where: { ...where, AND: [where.AND ?? [], { [column]: organisationId }].flat() },
  };
}

/** Binds the organisation as $1, and refuses a statement that does not use it. */
export function confineSql(organisationId: string, sql: Sql): Sql {
  return async <Row>(text: string, params: unknown[] = []): Promise<Row[]> => {
    if (!/\$1(?!\d)/.test(text)) throw new Error(`This statement must use $1, the organisation: ${text}`);
    return sql<Row>(text, [organisationId, ...params]);
  };
}
