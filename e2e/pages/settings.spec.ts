import { expect, expectAccessible, test } from './fixtures';
import { volumeWorkload } from './reported';

test('a new tier reaches a workload by rule, and an edit is previewed and versioned', async ({
  page,
  fleet,
}) => {
  await fleet.push(await fleet.addCluster('prod'), {
    workloads: [volumeWorkload('orders', { snapshotMinutesAgo: 120 })],
  });
  await page.goto('/settings/tiers');
  await page.getByRole('button', { name: 'New tier' }).click();
  await page.getByLabel('Name', { exact: true }).fill('gold');
  await page.getByLabel('Zone RPO').fill('15');
  await page.getByRole('button', { name: 'Save tier' }).click();
  await expect(page.getByLabel('Zone RPO')).toHaveAccessibleDescription(/Use a unit/);
  await expectAccessible(page);
  await page.getByLabel('Zone RPO').fill('1h30m');
  await page.getByRole('button', { name: 'Save tier' }).click();
  const gold = page.getByRole('region', { name: 'gold' });
  await expect(gold).toContainText('1 h 30 min');

  await page.getByRole('button', { name: 'Add rule' }).click();
  const rule = page.getByRole('group', { name: 'Rule 1' });
  await rule.getByLabel('Namespace').fill('sh*');
  await rule.getByLabel('Tier').selectOption('gold');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('1 breached');
  await page.getByRole('button', { name: 'Save rules' }).click();
  await expect(gold.getByRole('link', { name: '1 workload' })).toBeVisible();

  await gold.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Region RPO').fill('1 d');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('1 unprotected');
  await page.getByRole('button', { name: 'Save tier' }).click();
  await expect(gold).toContainText('2 versions');
  await gold.getByRole('link', { name: '1 workload' }).click();
  await expect(page.getByRole('row', { name: /orders/ }).getByTestId('rpo-region')).toHaveText('No copy');
});

test('an edited assumption shows in the recovery time', async ({ page, fleet }) => {
  await fleet.push(await fleet.addCluster('prod'), {
    workloads: [volumeWorkload('orders', { rpo: '1h', snapshotMinutesAgo: 5 })],
  });
  await page.goto('/settings/assumptions');
  await page.getByLabel('Decide').fill('47 min');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Assumptions saved.')).toBeVisible();
  await page.getByRole('link', { name: 'Workloads' }).click();
  await page.getByRole('link', { name: 'orders' }).click();
  await page.getByRole('tab', { name: /^Zone/ }).click();
  await expect(page.getByRole('row', { name: /decide/i })).toContainText('47 min');
});

test('answering a question settles the workloads that wait on it', async ({ page, fleet }) => {
  const workload = volumeWorkload('orders', { rpo: '0' });
  Object.assign(workload.datasets[0].copies[0], {
    place: { node: 'n1', zone: 'eu-1a', region: 'eu-1', cluster: 'self' },
    question: { kind: 'volume-place', subject: 'csi.example.com' },
  });
  await fleet.push(await fleet.addCluster('prod'), { workloads: [workload] });
  await page.goto('/');
  await expect(page.getByRole('link', { name: /^Unprotected 1/ })).toBeVisible();
  const question = page.getByRole('form', { name: /csi\.example\.com/ });
  await question.getByLabel('Answer').selectOption('region');
  await question.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('link', { name: /^Unprotected 0/ })).toBeVisible();
});
