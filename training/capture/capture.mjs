// Captures the screens of one real app with Usher's own inspector.
// Start the app with `apps/NAME.sh`, then run: node training/capture/capture.mjs NAME [--shots DIR]
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../end2end/support/browser.js';

const { values: { shots }, positionals: [name] } = parseArgs({ allowPositionals: true, options: { shots: { type: 'string' } } });
const fromHere = path => fileURLToPath(new URL(path, import.meta.url));
const { origin, tour } = await import(`./apps/${name}.mjs`);

async function observe() {
  const { createInspector } = await import('/__usher/usher.js');
  const inspector = createInspector({ root: () => document.body });
  return { controls: inspector.inspect(), context: inspector.context() };
}

const browser = await chromium.launch(launchOptions());
try {
  const context = await browser.newContext({ baseURL: origin, viewport: { width: 1280, height: 800 }, bypassCSP: true, serviceWorkers: 'block' });
  await context.route(url => url.origin !== origin, route => route.abort());
  await context.route('**/__usher/**', route =>
    route.fulfill({ path: fromHere(`../../target/usher-js/${route.request().url().split('/__usher/')[1]}`) }));
  const page = await context.newPage();
  const lines = [];
  await tour(page, async screen => {
    if (shots) await page.screenshot({ path: `${shots}/${name}-${screen}.png` });
    const { controls, context } = await page.evaluate(observe);
    lines.push(JSON.stringify({ screen, context, controls: controls.map((control, index) => ({ ...control, id: `c${index + 1}` })) }));
    console.log(`${screen}: ${controls.length} controls`);
  });
  writeFileSync(fromHere(`../data/screens/${name}.jsonl`), lines.join('\n') + '\n');
} finally {
  await browser.close();
}
