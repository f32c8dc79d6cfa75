// What the first release stored, in the database and in the browser, opens whole.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Server, cli } from '../support/server.js';

const fixture = name => readFileSync(new URL(`../fixtures/v1/${name}`, import.meta.url), 'utf8');
const RESTORE = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())';
const known = JSON.parse(fixture('known.json'));

test('a visitor comes back to their data, their trace, their map and their picks, and an old log replays', async ({ page, context }) => {
  const data = test.info().outputPath('data');
  mkdirSync(data, { recursive: true });
  execFileSync('python3', ['-c', RESTORE, `${data}/usher.sqlite`], { input: fixture('usher.sql') });
  const server = await Server.start({ USHER_DATA_DIR: data });
  expect(cli(['trace', 'verify', '--heads'], server.env)).toBe(known.heads);
  await context.addCookies([{ name: 'usher_session', value: known.cookie, url: server.url }]);
  await page.goto(`${server.url}/favicon.svg`);
  await page.evaluate(stored => Object.assign(localStorage, stored), known.localStorage);

  await page.goto(server.url);
  await expect(page.getByText('Check the flood map')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Forget my picks' })).toBeVisible();
  const replay = await page.evaluate(async log => {
    const { createRuntime } = await import('/usher/usher.js');
    return createRuntime({ root: () => document.querySelector('[data-usher-view]') }).replay(log);
  }, known.actionLog);
  expect(replay).toMatchObject({ completed: true, actions: [{ targetId: 'task:2:done' }] });

  await page.getByRole('link', { name: 'Claims' }).click();
  await expect(page.getByRole('region', { name: 'Claim CLM-1042' })).toContainText('Paid');
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('Roof seen');
  await expect(page.locator('[data-usher-approval]')).toHaveAttribute('data-usher-approval', known.pending);
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByLabel('Weekly digest')).toBeChecked();
  await page.getByRole('textbox', { name: 'Ask Usher' }).fill('flip the zorbly thing');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Weekly digest')).not.toBeChecked();

  await page.goto(`${server.url}/audit`);
  await page.getByRole('button', { name: /Approve payout/ }).click();
  await expect(page.getByText('Approved by supervisor', { exact: true })).toBeVisible();
  await server.remove();
});
