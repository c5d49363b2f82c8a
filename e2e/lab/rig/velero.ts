import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { stringify } from 'yaml';
import { programPath } from '../programs';
import { freePort, type Bench, type Daemon } from './bench';
import { collectionPathOf, serveKindOf } from './definitions';
import { pathOf, type Kubernetes, type Manifest } from './kubernetes';

/** A real MinIO on loopback. curl signs the requests that fill it. */
export class Minio {
  readonly accessKey = `access-${randomUUID().slice(0, 8)}`;
  readonly secretKey = randomUUID();

  private constructor(
    private readonly bench: Bench,
    readonly url: string,
  ) {}

  static async start(bench: Bench): Promise<Minio> {
    const address = `127.0.0.1:${await freePort()}`;
    const minio = new Minio(bench, `http://${address}`);
    const env = {
      HOME: bench.folder,
      MINIO_ROOT_USER: minio.accessKey,
      MINIO_ROOT_PASSWORD: minio.secretKey,
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
    } as unknown as NodeJS.ProcessEnv;
    const args = ['server', '--address', address, bench.path('minio')];
    await bench
      .start('minio', programPath('minio'), args, { env }, 'SIGKILL')
      .ready(() => minio.put('ready'));
    return minio;
  }

  async put(target: string, body: Buffer | string = '', headers: Record<string, string> = {}): Promise<void> {
    const file = this.bench.path('upload');
    writeFileSync(file, body);
    const signed = {
      ...headers,
      'content-type': 'application/octet-stream',
      'content-md5': createHash('md5').update(body).digest('base64'),
      'x-amz-content-sha256': createHash('sha256').update(body).digest('hex'),
    };
    await promisify(execFile)('curl', [
      ...['--silent', '--show-error', '--fail', '--noproxy', '*', '--request', 'PUT'],
      ...['--aws-sigv4', 'aws:amz:us-east-1:s3', '--user', `${this.accessKey}:${this.secretKey}`],
      ...Object.entries(signed).flatMap(([name, value]) => ['--header', `${name}: ${value}`]),
      ...['--data-binary', `@${file}`, `${this.url}/${target}`],
    ]);
  }

  async lockByDefault(bucket: string, mode: 'COMPLIANCE' | 'GOVERNANCE', days: number): Promise<void> {
    const rule = `<Rule><DefaultRetention><Mode>${mode}</Mode><Days>${days}</Days></DefaultRetention></Rule>`;
    await this.put(
      `${bucket}?object-lock=`,
      `<ObjectLockConfiguration><ObjectLockEnabled>Enabled</ObjectLockEnabled>${rule}</ObjectLockConfiguration>`,
    );
  }
}

/** Velero's kinds have no status subresource, so the status goes in with the object. */
export async function createVeleroObject(
  bench: Bench,
  cluster: Kubernetes,
  manifest: Manifest,
): Promise<void> {
  await serveKindOf(cluster, manifest);
  await cluster.call('POST', `${collectionPathOf(manifest)}?fieldValidation=Strict`, manifest);
  bench.onClose(() => cluster.call('DELETE', pathOf(manifest)));
}

export function runAgentWithBuckets(
  bench: Bench,
  binary: string,
  cluster: Kubernetes,
  { url, token }: { url: string; token: string },
  buckets: object[],
): Daemon {
  const folder = mkdtempSync(bench.path('agent-'));
  const config = path.join(folder, 'agent.yaml');
  writeFileSync(config, stringify({ s3: { buckets } }));
  const args = ['run', '--config', config, '--spool-dir', path.join(folder, 'spool'), '--interval', '1s'];
  const env = { HOME: folder, KUBECONFIG: cluster.kubeconfig, HIGHWATER_URL: url, HIGHWATER_TOKEN: token };
  return bench.start(
    'highwater-agent',
    binary,
    args,
    { env: env as unknown as NodeJS.ProcessEnv },
    'SIGTERM',
  );
}
