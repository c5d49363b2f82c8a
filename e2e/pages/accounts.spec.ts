import { startServer } from '../support/server';
import { expect, expectAccessible, test } from './fixtures';

test('the first visit creates the owner, and only the first', async ({ page }) => {
  const fresh = await startServer();
  try {
    await page.goto(fresh.url);
    await expect(page.getByRole('heading', { name: 'Create the owner' })).toBeVisible();
    await expectAccessible(page);

    await page.getByLabel('Organisation').fill('Example');
    await page.getByLabel('Email').fill(' Owner@Example.com');
    await page.getByLabel('Password').fill('short');
    await page.getByRole('button', { name: 'Create account' }).click();
    await expect(page.getByLabel('Password')).toHaveAccessibleDescription(
      'A password needs at least 8 characters.',
    );
    await expect(page.getByLabel('Organisation')).toHaveValue('Example');

    await page.getByLabel('Password').fill('long enough now');
    await page.getByRole('button', { name: 'Create account' }).click();
    await expect(page.getByRole('link', { name: 'Connect a cluster' })).toBeVisible();
    await expect(page.getByRole('button', { name: 'Explore a sample fleet' })).toBeVisible();

    await page.getByRole('button', { name: 'Account: owner@example.com' }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await expect(page).toHaveURL(`${fresh.url}/sign-in`);
    await page.goto(`${fresh.url}/setup`);
    await expect(page).toHaveURL(`${fresh.url}/sign-in`);
  } finally {
    await fresh.stop();
  }
});

test('a shared link survives signing in, and a wrong password is explained', async ({ page, account }) => {
  await page.goto('/workloads?status=breached');
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await page.getByLabel('Email').fill(account.email);
  await page.getByLabel('Password').fill('not the password');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByText('That email and password do not match.')).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('Password').fill(account.password);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/workloads?status=breached');
  await expect(page.getByRole('combobox', { name: 'Status' })).toHaveValue('breached');
});

test('signing in leads only to a path, never to an address with a host', async ({
  page,
  account,
  server,
}) => {
  await page.goto(`/sign-in?next=//${new URL(server.url).host}/clusters`);
  await page.getByLabel('Email').fill(account.email);
  await page.getByLabel('Password').fill(account.password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL('/welcome');
});

test('a chosen theme outlasts a reload', async ({ page, fleet: _signedIn }) => {
  await page.getByRole('button', { name: /^Account/ }).click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
