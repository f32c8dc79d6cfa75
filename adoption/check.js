// Usage: node adoption/check.js SERVER SITE (hydrate | split | islands | islands-router | csr | thaw)
// Runs requests in a browser against the fresh app, and holds each to what the server has saved.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { chromium, expect } from '@playwright/test';
import { launchOptions } from '../end2end/support/browser.js';
import { COMPONENT_TASKS, operateComponents } from './components.js';

const [program, site, mode] = process.argv.slice(2), isClientRendered = ['csr', 'thaw'].includes(mode);
if (isClientRendered) writeFileSync(`${site}/index.html`, '<!doctype html><meta charset="utf-8"><script type="module">import init, { hydrate } from "/pkg/fresh.js"; await init(); hydrate()</script>');
const env = { ...process.env, LEPTOS_OUTPUT_NAME: 'fresh', LEPTOS_SITE_ROOT: site, LEPTOS_SITE_ADDR: '127.0.0.1:0' };
const server = spawn(program, isClientRendered ? ['api'] : [], { cwd: site, env, stdio: ['ignore', 'pipe', 'inherit'] });
process.on('exit', () => server.kill());
const url = `http://${String(await once(server.stdout, 'data')).trim().split(' ').at(-1)}`;
const saved = async () => (await fetch(`${url}/api/take_saved`, { method: 'POST' })).json();
const browser = await chromium.launch(launchOptions());

async function open() {
  const page = await browser.newPage();
  await page.goto(isClientRendered ? `${url}/` : url);
  await expect(page.getByRole('textbox', { name: 'Ask Usher' })).toBeEnabled({ timeout: 60_000 });
  return page;
}

/** Confirms whatever is asked, and answers the app's own dialog with the outlined `pick`, as the user would. @param {string} goal @param {string} [pick] */
async function ask(goal, pick) {
  const page = await open(), box = page.getByRole('textbox', { name: 'Ask Usher' });
  await box.fill(goal);
  await box.press('Enter');
  const ended = page.locator('[data-usher-result]'), confirm = page.getByRole('button', { name: 'Confirm', exact: true });
  for (;;) {
    await ended.or(confirm).first().waitFor({ timeout: 60_000 });
    if (await ended.count()) break;
    await confirm.click();
  }
  const offered = page.locator('[data-usher-offered]', { hasText: pick });
  if (pick && await offered.count()) await Promise.all([page.waitForResponse('**/api/save'), offered.click()]);
  const result = { reason: await ended.getAttribute('data-usher-result'), saved: await saved() };
  console.log(`${mode}: "${goal}"`, result, (await ended.locator('[data-usher-evidence=invoked] dd, [data-usher-candidate] span').allInnerTexts()).join(', '));
  await page.close();
  return result;
}

if (mode === 'thaw') {
  await operateComponents(open, saved);
  for (const [goal, effect, pick] of COMPONENT_TASKS) assert.deepEqual((await ask(goal, pick)).saved, [effect]);
  // What cannot be done is never called done.
  for (const goal of ['Set the region to West', 'Set the due date to soon']) {
    const { reason, saved } = await ask(goal);
    assert.deepEqual([reason === 'completed', saved], [false, []]);
  }
} else {
  assert.deepEqual(await ask('Turn on compact layout'), { reason: 'completed', saved: ['compact true'] });
  assert.deepEqual(await ask('invite ops@example.com'), { reason: 'completed', saved: ['guest ops@example.com'] });
}
await browser.close();
process.exit();
