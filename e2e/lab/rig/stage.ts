import { randomUUID } from 'node:crypto';
import { collectionPathOf } from './definitions';
import { pathOf, pluralOf, type Kubernetes, type Manifest } from './kubernetes';

const STORED_AS: Record<string, string> = { Node: 'minions', Service: 'services/specs' };
const base64 = (text: string): string => Buffer.from(text).toString('base64');

export const groupOf = ({ apiVersion }: Manifest): string => apiVersion.replace(/\/?[^/]*$/, '');
export const isCustom = (object: Manifest): boolean =>
  groupOf(object).includes('.') && groupOf(object) !== 'storage.k8s.io';

function keyOf(object: Manifest): string {
  const { kind, metadata } = object;
  const folder = isCustom(object) ? [groupOf(object), pluralOf(kind)] : [STORED_AS[kind] ?? pluralOf(kind)];
  return base64(['/registry', ...folder, metadata.namespace, metadata.name].filter(Boolean).join('/'));
}

/**
 * Puts fixtures in a cluster of their own. The API server gives each object a new UID and creation time, which
 * would part copies from their claims. So once it has judged an object, the fixture's own go into etcd.
 */
export class Stage {
  private readonly keys = new Set<string>();

  constructor(private readonly cluster: Kubernetes) {}

  /** Replaces what was there, and returns the API server's refusals. */
  async set(objects: Manifest[]): Promise<string[]> {
    await Promise.all([...this.keys].map((key) => this.etcd('deleterange', { key })));
    this.keys.clear();
    for (const name of new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? [])))
      await this.store({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
    const outcomes = await Promise.allSettled(objects.map((object) => this.add(object)));
    return outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [String(outcome.reason)] : []));
  }

  private async add(object: Manifest): Promise<void> {
    const { name, namespace, labels, annotations } = object.metadata;
    if (isCustom(object)) {
      await this.cluster.create({ ...object, metadata: { name, namespace, labels, annotations } });
      const accepted = JSON.parse(await this.cluster.call('GET', pathOf(object))) as Manifest;
      return this.store({ ...accepted, metadata: object.metadata });
    }
    // Built-in fixtures leave out required fields that no source reads (422), but may have no wrong one (400).
    const url = `${collectionPathOf(object)}?fieldValidation=Strict&dryRun=All`;
    const { status, body } = await this.cluster.send('POST', url, object);
    if (status === 400 || status === 404) throw new Error(`${pathOf(object)}: ${body}`);
    return this.store(object);
  }

  private async store(object: Manifest): Promise<void> {
    const value = base64(JSON.stringify({ ...object, metadata: { uid: randomUUID(), ...object.metadata } }));
    this.keys.add(keyOf(object));
    await this.etcd('put', { key: keyOf(object), value });
  }

  private async etcd(action: string, request: object): Promise<void> {
    const url = `${this.cluster.etcdUrl}/v3/kv/${action}`;
    const response = await fetch(url, { method: 'POST', body: JSON.stringify(request) });
    const answer = await response.text();
    if (!response.ok) throw new Error(`etcd ${action}: ${answer}`);
  }
}
