import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './fixtures';
import { volumeWorkload } from './reported';

test('a manager exports targets, imports changes after a preview, and hands one back', async ({
  page,
  fleet,
}) => {
  await fleet.push(await fleet.addCluster('prod'), {
    workloads: ['orders', 'ledger', 'search'].map((name) =>
      volumeWorkload(name, { rpo: '15m', snapshotMinutesAgo: 120 }),
    ),
  });
  await page.goto('/settings/tiers');
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const exported = await readFile(await (await downloading).path(), 'utf8');
  expect(exported).toMatch(/^\uFEFFCluster,Namespace,Kind,Name,Tier,/);

  const dialog = page.getByRole('dialog');
  const choose = async (text: string) => {
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Import CSV' }).click();
    await (await choosing).setFiles({ name: 'targets.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
  };
  await choose(exported);
  await expect(dialog).toContainText('Nothing would change. 3 unchanged.');
  await dialog.getByRole('button', { name: 'Done' }).click();

  await choose('Name;RPO\norders;4 hours\nledger;soon\n<b>nobody</b>;1 h');
  await expect(dialog.getByRole('alert')).toContainText('Row 3: RPO "soon" is not a duration');
  await expect(dialog.getByRole('alert')).toContainText('Row 4: There is no workload "<b>nobody</b>"');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Done' }).click();

  await choose(
    'Our targets\n\nWorkload;Tier;Zone RPO;Owner\nledger;Critical;;Finance\norders;;4 hours;Shop\nsearch;;;',
  );
  await expect(dialog).toContainText('2 workloads would change. 1 unchanged.');
  await expect(dialog).toContainText('Ignored columns: Owner.');
  await expect(dialog.getByRole('listitem').first()).toContainText(/orders.*Zone RPO15 min\s+4 h Loosened/);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Change 2 workloads' }).click();
  await expect(page.getByText('Changed the target of 2 workloads.')).toBeVisible();

  await page.goto('/workloads');
  await page.getByRole('link', { name: 'orders' }).first().click();
  await expect(page.getByText(/Figures set by hand by .*Zone RPO 4 h/)).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Met');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Hand back' }).click();
  await expect(dialog.getByRole('region', { name: 'Preview' })).toContainText('1 breached');
  await dialog.getByRole('button', { name: 'Set tier' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Breached');
  await expect(page.getByText('Figures set by hand')).toHaveCount(0);
});
