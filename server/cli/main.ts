import { closeDatabase } from '../platform/database';
import { runningEmbeddedUrl } from '../platform/embedded-postgres';
import { AppError } from '../platform/errors';
import { migrate } from '../platform/migrations';
import { settings } from '../platform/settings';
import { bootstrap } from './bootstrap';
import type { Command } from './command';

const COMMANDS = new Map<string, Command>([['bootstrap', bootstrap]]);

function help(): string {
  const entries = [...COMMANDS.values()].map(({ usage, summary }) => `  ${usage}\n      ${summary}`);
  return ['Usage: npm run -s highwater -- COMMAND', '', ...entries].join('\n');
}

function prepare(name: string, args: string[]): () => Promise<string> {
  const command = COMMANDS.get(name);
  if (!command) throw new AppError('invalid', `There is no command ${JSON.stringify(name)}. Try --help.`);
  try {
    return command.prepare(args);
  } catch (error) {
    throw new AppError('invalid', `${(error as Error).message.replaceAll('\n', ' ')} (${command.usage})`);
  }
}

async function connect(): Promise<void> {
  const { databaseUrl, dataDir } = settings();
  const url = databaseUrl ?? runningEmbeddedUrl(dataDir);
  if (!url) {
    throw new AppError(
      'unavailable',
      `No server is running on ${dataDir}. Run npm start with the same settings.`,
    );
  }
  await migrate(url);
  process.env.DATABASE_URL = url;
}

/** Runs one command, and returns what it has to print. */
export async function main([name, ...args]: string[]): Promise<string> {
  if (!name || [name, args[0]].some((word) => word === '--help' || word === '-h')) return help();
  const work = prepare(name, args);
  await connect();
  try {
    return await work();
  } finally {
    await closeDatabase();
  }
}
