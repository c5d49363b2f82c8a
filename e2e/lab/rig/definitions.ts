import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { pluralOf, readManifests, type Kubernetes, type Manifest } from './kubernetes';

function collectionOf({ apiVersion, kind }: Manifest): { group: string; plural: string } {
  return { group: apiVersion.split('/')[0] ?? '', plural: pluralOf(kind).replace(/ys$/, 'ies') };
}

/** Where objects like this one are created. */
export function collectionPathOf(example: Manifest): string {
  const { namespace } = example.metadata;
  return `/apis/${example.apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${collectionOf(example).plural}`;
}

function upstreamDefinition(example: Manifest): Manifest | undefined {
  const folder = process.env.HIGHWATER_TEST_CRDS;
  if (!folder) return undefined;
  const { group, plural } = collectionOf(example);
  // Strimzi names its files in its own way.
  const endings = [`${group}_${plural}.yaml`, `Crd-${example.kind.toLowerCase()}.yaml`];
  const file = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((name) =>
    endings.some((ending) => name.endsWith(ending)),
  );
  return file ? readManifests(path.join(folder, file))[0] : undefined;
}

function schemalessDefinition(example: Manifest): Manifest {
  const { group, plural } = collectionOf(example);
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      annotations: { 'api-approved.kubernetes.io': 'unapproved, for tests only' },
    },
    spec: {
      group,
      names: { kind: example.kind, plural },
      scope: example.metadata.namespace ? 'Namespaced' : 'Cluster',
      versions: [{ name: path.posix.basename(example.apiVersion), served: true, storage: true, schema }],
    },
  };
}

/** Makes the API server serve this object's kind, and tells under which schema. */
export async function serveKindOf(
  cluster: Kubernetes,
  example: Manifest,
): Promise<'built in' | 'upstream' | 'none'> {
  const list = async (): Promise<number> => (await cluster.send('GET', collectionPathOf(example))).status;
  if ((await list()) === 200) return 'built in';
  const upstream = upstreamDefinition(example);
  await cluster.create({ ...(upstream ?? schemalessDefinition(example)), status: undefined });
  await expect.poll(list, { timeout: 60_000 }).toBe(200);
  return upstream ? 'upstream' : 'none';
}
