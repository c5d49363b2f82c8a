import { expect, expectNoSidewaysScroll, test, untilLoaded } from './fixtures';
import { volumeWorkload } from './reported';

const hostile = (what: string) => `${what}"'><img src=x onerror=alert(1)>&a=%_\\${'W'.repeat(60)}`;

test('markup in names stays text, and long names never widen a phone’s page', async ({ page, fleet }) => {
  const workload = volumeWorkload(hostile('name'), {
    namespace: hostile('namespace'),
    rpo: '1m',
    snapshotMinutesAgo: 30,
  });
  const [dataset] = workload.datasets;
  dataset.id = hostile('dataset');
  dataset.copies[0].place.zone = hostile('zone');
  dataset.copies[1].label = hostile('snapshot');
  workload.findings = [{ code: 'odd', message: hostile('finding') }];
  await fleet.push(await fleet.addCluster(hostile('cluster')), {
    agentVersion: hostile('v').slice(0, 100),
    sources: [{ name: hostile('source'), ok: false, error: hostile('error') }],
    workloads: [workload, volumeWorkload('plain')],
  });
  await page.setViewportSize({ width: 390, height: 800 });

  async function expectAsText(...names: string[]) {
    for (const name of names) await expect(page.getByRole('main')).toContainText(hostile(name));
    await untilLoaded(page);
    await expect(page.locator('main img')).toHaveCount(0);
    await expectNoSidewaysScroll(page);
  }

  await page.goto('/');
  await expectAsText('name', 'namespace', 'cluster');
  await page.goto('/clusters');
  await expectAsText('cluster', 'source', 'error');
  await page.getByRole('link', { name: '2 workloads' }).click();
  await expect(page.getByRole('link', { name: 'plain' })).toBeVisible();
  await page.getByRole('searchbox').fill(hostile('name'));
  await expect(page.getByRole('link', { name: 'plain' })).toBeHidden();
  await expectAsText('name');
  await page.getByRole('link', { name: hostile('name') }).click();
  await expectAsText('name', 'dataset', 'zone', 'snapshot', 'finding');

  await page.goto('/settings/tiers?edit=new');
  await page.getByLabel('Name', { exact: true }).fill('<img src=x onerror=alert(1)>');
  await page.getByLabel('Description').fill(hostile('description'));
  await page.getByLabel('Pod RPO').fill('0');
  await page.getByRole('button', { name: 'Save tier' }).click();
  await expect(page.getByRole('heading', { name: '<img src=x onerror=alert(1)>' })).toBeVisible();
  await expectAsText('description');
});
