import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { programPath } from '../programs';
import { freePort, type Bench } from './bench';
import { account, databaseFolder } from './postgres';

export const SCRATCH_USER = { user: 'lab_bench', password: 'lab s3cret,"#word' };

export class MariaDb {
  private constructor(
    readonly port: number,
    private readonly socket: string,
  ) {}

  /** Starts a server with empty databases, and a user who needs a password and may use only those. */
  static async start(bench: Bench, databases: string[]): Promise<MariaDb> {
    const folder = databaseFolder(bench, 'mariadb');
    const server = new MariaDb(await freePort(), `${folder}/socket`);
    const options = { ...account(), cwd: folder };
    const shared = ['--no-defaults', `--datadir=${folder}/data`, '--innodb-log-file-size=16M'];
    await promisify(execFile)(
      programPath('mariadb-install-db'),
      [...shared, '--auth-root-authentication-method=normal', '--skip-test-db', '--skip-name-resolve'],
      options,
    );
    const listen = ['--bind-address=127.0.0.1', `--port=${server.port}`, `--socket=${server.socket}`];
    const daemon = bench.start(
      'mariadb',
      programPath('mariadbd'),
      [...shared, ...listen],
      options,
      'SIGKILL',
    );
    await daemon.ready(() => server.sql('select 1'));
    const user = `${SCRATCH_USER.user}@'%'`;
    await server.sql(`create user ${user} identified by '${SCRATCH_USER.password}'`);
    for (const name of databases)
      await server.sql(`create database ${name}; grant all on ${name}.* to ${user}`);
    return server;
  }

  address(database: string, port: number = this.port): string {
    return `mysql://${SCRATCH_USER.user}@127.0.0.1:${port}/${database}`;
  }

  /** One line for each row. */
  async sql(text: string): Promise<string[]> {
    const args = ['--no-defaults', `--socket=${this.socket}`, '--user=root', '-BN', '-e', text];
    const { stdout } = await promisify(execFile)(programPath('mariadb'), args);
    return stdout.split('\n').filter(Boolean);
  }
}
