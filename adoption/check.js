// Usage: node adoption/check.js SERVER SITE (hydrate | split | islands | islands-router | csr | thaw)
// Runs requests in a browser against the fresh app, and holds each to what the server has saved.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { chromium, expect } from '@playwright/test';
import { launchOptions } from '../end2end/support/browser.js';
import { COMPONENT_TASKS, operateComponents } from './components.js';
import { serve } from './serve.js';

const [program, site, mode] = process.argv.slice(2), isClientRendered = ['csr', 'thaw'].includes(mode);
if (isClientRendered) writeFileSync(`${site}/index.html`, '<!doctype html><meta charset="utf-8"><script type="module">import init, { hydrate } from "/pkg/fresh.js"; await init(); hydrate()</script>');
const url = await serve(program, site, isClientRendered ? ['api'] : []), prefix = process.env.SERVER_FN_PREFIX ?? '/api';
const saved = async () => (await fetch(`${url}${prefix}/take_saved`, { method: 'POST' })).json();
const browser = await chromium.launch(launchOptions());

async function open() {
  const page = await browser.newPage();
  page.on('request', request => assert(!request.url().includes('/usher/decisions') || request.url().startsWith(url + prefix)));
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
