// Usage: node adoption/check.js SERVER SITE (hydrate | firefox | islands | csr | thaw)
// Runs requests in a browser against the fresh app, and holds each to what the server has saved.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { chromium, expect, firefox } from '@playwright/test';
import { launchOptions } from '../end2end/support/browser.js';
import { COMPONENT_TASKS, operateComponents } from './components.js';

const [program, site, mode] = process.argv.slice(2), isClientRendered = ['csr', 'thaw'].includes(mode);
if (isClientRendered) writeFileSync(`${site}/index.html`, '<!doctype html><meta charset="utf-8"><script type="module">import init, { hydrate } from "/pkg/fresh.js"; await init(); hydrate()</script>');
const env = { ...process.env, LEPTOS_OUTPUT_NAME: 'fresh', LEPTOS_SITE_ROOT: site, LEPTOS_SITE_ADDR: '127.0.0.1:0' };
const server = spawn(program, isClientRendered ? ['api'] : [], { cwd: site, env, stdio: ['ignore', 'pipe', 'inherit'] });
process.on('exit', () => server.kill());
const url = `http://${String(await once(server.stdout, 'data')).trim().split(' ').at(-1)}`;
const saved = async () => (await fetch(`${url}/api/take_saved`, { method: 'POST' })).json();
const browser = await (mode === 'firefox' ? firefox.launch({ channel: 'moz-firefox', executablePath: process.env.FIREFOX }) : chromium.launch(launchOptions()));

async function open() {
  // A stock Firefox cannot emulate media features.
  const page = await browser.newPage({ colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null });
  await page.goto(isClientRendered ? `${url}/` : url);
  await expect(page.getByRole('textbox', { name: 'Ask Usher' })).toBeEnabled({ timeout: 60_000 });
  return page;
}

/** Confirms whatever is asked, as the user who typed the request would. @param {string} goal */
async function ask(goal) {
  const page = await open(), box = page.getByRole('textbox', { name: 'Ask Usher' });
  await box.fill(goal);
  await box.press('Enter');
  const ended = page.locator('[data-usher-result]'), confirm = page.getByRole('button', { name: 'Confirm', exact: true });
  for (;;) {
    await ended.or(confirm).first().waitFor({ timeout: 60_000 });
    if (await ended.count()) break;
    await confirm.click();
  }
  const result = { reason: await ended.getAttribute('data-usher-result'), saved: await saved() };
  console.log(`${mode}: "${goal}"`, result, (await ended.locator('[data-usher-evidence=invoked] dd, [data-usher-candidate] span').allInnerTexts()).join(', '));
  await page.close();
  return result;
}

if (mode === 'thaw') {
  await operateComponents(open, saved);
  // A request may fall short, but never change the wrong thing or claim what it did not do.
  for (const [goal, effect] of COMPONENT_TASKS) {
    const { reason, saved } = await ask(goal);
    assert.deepEqual(saved, saved.length || reason === 'completed' ? [effect] : []);
  }
} else {
  assert.deepEqual(await ask('Turn on compact layout'), { reason: 'completed', saved: ['compact true'] });
  assert.deepEqual(await ask('invite ops@example.com'), { reason: 'completed', saved: ['guest ops@example.com'] });
}
await browser.close();
process.exit();
