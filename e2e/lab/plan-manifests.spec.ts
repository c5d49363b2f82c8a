import { expect } from '@playwright/test';
import { parseAllDocuments } from 'yaml';
import { handOver } from '../../server/planner/handover';
import {
  EVERY_SETTING,
  inputsWith,
  loneOptions,
  optionNamed,
  SUBJECT,
} from '../../server/planner/handover/options.test-support';
import { collectionPathOf, serveKindOf } from './rig/definitions';
import { test } from './rig/fixtures';
import { Kubernetes, type Manifest } from './rig/kubernetes';

/** Kasten and Stork publish no CRDs. */
const UNPUBLISHED = ['MigrationSchedule', 'Policy', 'Profile', 'SchedulePolicy'];

function everyManifest(): Manifest[] {
  const postgres = inputsWith({ engine: 'postgresql' });
  const merged = optionNamed(postgres, [
    'DRBD protocol C, 2 replicas across zones',
    'PostgreSQL, 2 synchronous standbys across zones',
    'PostgreSQL, 1 asynchronous standby across regions',
    'WAL archiving to a bucket with object lock in another region',
  ]);
  const handouts = [
    ...EVERY_SETTING.flatMap((inputs) =>
      loneOptions(inputs).flatMap((option) => handOver(option, inputs, SUBJECT)),
    ),
    ...loneOptions(postgres, 57 * 60).flatMap((option) =>
      handOver({ ...option, basis: 'addition' }, postgres, SUBJECT),
    ),
    ...handOver(merged, postgres, { name: `7 Orders: "EU" ${'ü'.repeat(80)}`, namespace: 'No' }),
  ];
  const texts = new Set(handouts.filter(({ language }) => language === 'yaml').map(({ text }) => text));
  const documents = [...texts].flatMap((text) => parseAllDocuments(text, { version: '1.1' }));
  const distinct = new Set(documents.map((each) => JSON.stringify(each.toJS())));
  // Patroni's config is YAML too, but no manifest.
  return [...distinct].map((each) => JSON.parse(each)).filter(({ kind }) => kind);
}

test('the API server accepts every manifest that a plan hands over', async ({ bench }) => {
  // Its own server, so that other specs' agents don't find these APIs.
  const cluster = await Kubernetes.start(bench);
  const manifests = everyManifest();
  for (const name of new Set(manifests.flatMap(({ metadata }) => metadata.namespace ?? [])))
    await cluster.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
  const examples = [...new Map(manifests.map((each) => [each.kind, each])).values()];
  const schemas = await Promise.all(examples.map((example) => serveKindOf(cluster, example)));
  const submit = (manifest: Manifest) =>
    cluster.send('POST', `${collectionPathOf(manifest)}?fieldValidation=Strict&dryRun=All`, manifest);

  const answers = await Promise.all(manifests.map(submit));
  expect(answers.filter(({ status }) => status !== 201).map(({ body }) => body)).toEqual([]);
  expect(examples).toHaveLength(17);
  test.info().annotations.push({ type: 'accepted', description: `${manifests.length} manifests` });

  await test.step('a misspelt field would have been refused', async () => {
    const checked = examples.filter((_, index) => schemas[index] !== 'none');
    for (const example of checked) {
      const misspelt = { ...example, spec: { ...(example.spec as object), shedule: 'x' } };
      expect((await submit(misspelt)).body, example.kind).toContain('unknown field');
    }
    if (!process.env.HIGHWATER_TEST_CRDS) return;
    const unchecked = examples.filter((example) => !checked.includes(example));
    expect(unchecked.map(({ kind }) => kind).sort()).toEqual(UNPUBLISHED);
  });
});
