import { afterAll, inject } from 'vitest';
import { closeDatabase } from '../database';
import { createDatabase, MIGRATED_TEMPLATE } from './scratch-databases';

process.env.DATABASE_URL = await createDatabase(inject('postgresUrl'), { template: MIGRATED_TEMPLATE });
process.env.HIGHWATER_SECRET_KEY = 'a key that is only ever used by tests';

afterAll(closeDatabase);
