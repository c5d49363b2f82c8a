import type { Page } from '@playwright/test';
import { startReceiver, startSlack } from '@/server/alerts/receivers.test-support';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';
import { volumeWorkload } from './reported';

const HOSTILE = `<!channel>"'><img src=x onerror=alert(1)>${'W'.repeat(50)}`;

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const openTab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Alerts' }).getByRole('link', { name }).click();

test('a pasted Slack URL hears of a breach, which is acknowledged and silenced on a phone', async ({
  page,
  fleet,
}) => {
  const slack = await startSlack();
  try {
    const token = await fleet.addCluster('prod');
    await page.goto('/');
    await page.getByRole('link', { name: 'Add a channel' }).click();
    await expect(page.getByRole('figure')).toContainText('RPO 22 min against 15 min');
    await page.getByLabel('Webhook URL').fill('not a URL');
    await press(page, 'Save channel');
    await expect(page.getByLabel('Webhook URL')).toHaveAccessibleDescription('Enter an http or https URL.');
    await expectAccessible(page);
    await page.getByLabel('Webhook URL').fill(` ${slack.url} `);
    await press(page, 'Save channel');
    await press(page, 'Send a test');
    await expect(page.getByText('The test was delivered')).toBeVisible();
    expect(slack.messages.map(({ text }) => text)).toEqual([
      'Test: example/orders in example is over its target',
    ]);
    await press(page, 'Done');

    await openTab(page, 'Settings');
    await page.getByLabel('Hold-down').fill('0');
    await press(page, 'Save timing');
    await expect(page.getByText('Timing saved.')).toBeVisible();
    await fleet.push(token, { workloads: [volumeWorkload(HOSTILE, { rpo: '15m', snapshotMinutesAgo: 30 })] });
    await expect.poll(() => slack.messages.length).toBe(2);

    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(/\/alerts\/[\da-f-]{36}/.exec(JSON.stringify(slack.messages[1]))[0]);
    await expect(page.getByRole('heading', { level: 1 })).toContainText(HOSTILE);
    await expect(page.getByRole('region', { name: 'What is wrong' })).toContainText(
      /RPO 30\smin.* against 15\smin/,
    );
    await expect(page.getByRole('region', { name: 'Deliveries' })).toContainText('To Slack');
    await expect(page.getByRole('button', { name: 'Silence for 4 h' })).toBeInViewport();
    await expectAccessible(page);
    await press(page, 'Acknowledge');
    await expect(page.getByText(/Acknowledged by .+@example.com/)).toBeVisible();
    await press(page, 'Silence for 4 h');
    await expect(page.getByText(/Silenced until .+: Looking into it/)).toBeVisible();

    await page.getByRole('link', { name: HOSTILE }).click();
    await expect(page.getByRole('region', { name: 'Open alerts' })).toContainText('Silenced until');
    await page.goto('/alerts/silences');
    await press(page, 'End now');
    await expect(page.getByText('Ended', { exact: true })).toBeVisible();
    await openTab(page, 'Alerts');
    await expect(page.getByRole('listitem')).toContainText(HOSTILE);
    await expect(page.getByRole('button', { name: 'Silence' })).toBeVisible();
    await expect(page.locator('main img')).toHaveCount(0);
    await expectAccessible(page);

    await fleet.push(token, { workloads: [volumeWorkload(HOSTILE, { rpo: '15m', snapshotMinutesAgo: 1 })] });
    await expect.poll(() => slack.messages.at(-1).text).toMatch(/^Resolved/);
    await page.getByRole('radio', { name: 'Past' }).click();
    await expect(page.getByRole('listitem')).toContainText('Resolved');
    await expect(page.getByRole('button', { name: 'Silence' })).toBeHidden();
  } finally {
    await slack.stop();
  }
});

test('a revoked hook shows on the Overview until a message gets through', async ({ page, fleet }) => {
  let revoked = true;
  const hook = await startReceiver(() => (revoked ? { status: 404, body: 'no_service' } : {}));
  try {
    await fleet.addCluster('prod');
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto('/alerts/channels?add=webhook');
    await page.getByLabel('Webhook URL').fill(hook.url);
    await page.getByLabel('Name (optional)').fill(HOSTILE);
    await press(page, 'Save channel');
    await expect(page.getByRole('figure', { name: 'Signing secret' })).toContainText('whsec_');
    await press(page, 'Send a test');
    await expect(page.getByText(/The test failed.*404/)).toBeVisible();
    await press(page, 'Done');
    await expectNoSidewaysScroll(page);

    await openTab(page, 'Routes');
    await press(page, 'Add route');
    await page.getByLabel('Namespace').fill('shop-*');
    await page.getByLabel('Send to').selectOption(HOSTILE);
    await press(page, 'Save routes');
    await expect(page.getByText('Routes saved.')).toBeVisible();
    await page.reload();
    await expect(page.getByLabel('Namespace')).toHaveValue('shop-*');

    await page.goto('/');
    await expect(page.getByText(`Alerts are not reaching ${HOSTILE}.`)).toBeVisible();
    await expectNoSidewaysScroll(page);
    revoked = false;
    await page.goto('/alerts/deliveries');
    await press(page, 'Send again');
    await expect(page.getByText('Sent', { exact: true })).toBeVisible();
    expect(hook.requests).toHaveLength(2);
    await openTab(page, 'Channels');
    await expect(page.getByText('Delivering')).toBeVisible();
    await press(page, 'Remove channel');
    await page.getByRole('dialog').getByRole('button', { name: 'Remove channel' }).click();
    await expect(page.getByText('No channels yet')).toBeVisible();
  } finally {
    await hook.stop();
  }
});

test('a maintenance window is saved, and a tier keeps its lowered severity through an edit', async ({
  page,
  fleet: _signedIn,
}) => {
  await page.goto('/alerts/silences?add=window');
  await page.getByLabel('Reason').fill('Patching');
  await page.getByLabel('Cluster', { exact: true }).fill('prod');
  await page.getByLabel('Opens (cron)').fill('on Sundays');
  await press(page, 'Save maintenance window');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Give a cron expression');
  await page.getByLabel('Opens (cron)').fill('30 1 * * 6');
  await press(page, 'Save maintenance window');
  await expect(page.getByRole('listitem')).toContainText('Covers cluster prod, for 2 h at 30 1 * * 6');

  await page.goto('/settings/tiers?edit=new');
  await page.getByLabel('Name', { exact: true }).fill('staging');
  await page.getByLabel('Pod RPO').fill('0');
  await page.getByLabel('Its alerts are warnings').check();
  await press(page, 'Save tier');
  const tier = page.getByRole('region', { name: 'staging' });
  await tier.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Description').fill('Edited');
  await press(page, 'Save tier');
  await expect(tier).toContainText('Edited');
  await expect(tier).toContainText('its alerts are warnings, never critical');
});
