import { expect } from '@playwright/test';
import { createSnapshot, createStatefulSet, ZONES } from './rig/cluster-objects';
import { test } from './rig/fixtures';

const MINUTE = 60_000;

test('a snapshot made through the API server changes the RPO in the browser', async ({
  page,
  kubernetes,
  highwater,
  fleet,
  startAgent,
}) => {
  const [namespace, name, claim] = ['shop', 'uploads', 'data-uploads-0'];
  const annotations = { 'highwater.dev/rpo.corruption': '1h' };
  await createStatefulSet(kubernetes, {
    namespace,
    name,
    annotations,
    claimTemplates: ['data'],
    pods: [{ zone: ZONES[0] }],
  });
  startAgent(fleet, { intervalSeconds: 2 });
  const corruption = () => fleet.scenario(name, 'corruption');
  await expect.poll(corruption).toMatchObject({ status: 'unprotected', rpoSeconds: null });

  await highwater.signIn(page);
  await page.goto(`${fleet.url}/workloads`);
  await page
    .locator(`a[href="/workloads/${await fleet.idOf(name)}"]`)
    .first()
    .click();
  await page.waitForURL(/workloads\/./);
  const shown = page.getByTestId('rpo-corruption');
  await expect(shown).toContainText(/no copy/i);

  // The page is never reloaded.
  await createSnapshot(kubernetes, { namespace, name: 'old', claim, cutAt: Date.now() - 200 * MINUTE });
  await expect(shown).toContainText(/3\sh\s2[01]\smin/, { timeout: 60_000 });
  await expect.poll(corruption).toMatchObject({ status: 'breached' });

  const cut = await createSnapshot(kubernetes, {
    namespace,
    name: 'new',
    claim,
    cutAt: Date.now() - 20 * MINUTE,
  });
  await expect(shown).toContainText(/^\D*2[01]\smin/, { timeout: 60_000 });
  await expect.poll(async () => (await corruption())?.status).toMatch(/^(met|at-risk)$/);
  const at = Date.now() - 1;
  expect((await fleet.scenario(name, 'corruption', at))?.rpoSeconds).toBeCloseTo((at - cut) / 1000, 0);

  await kubernetes.call(
    'DELETE',
    `/apis/snapshot.storage.k8s.io/v1/namespaces/${namespace}/volumesnapshots/new`,
  );
  await kubernetes.call(
    'DELETE',
    `/apis/snapshot.storage.k8s.io/v1/volumesnapshotcontents/snapcontent-${namespace}-new`,
  );
  await expect.poll(corruption).toMatchObject({ status: 'breached' });
});
