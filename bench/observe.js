// Times the first and later observations of a generated page beside two peers, in one run, and prints the module's size.
// Build the module with scripts/build-module, then: node bench/observe.js [--sizes 100,1000] [--runs 15]
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { launchOptions } from '../end2end/support/browser.js';
import { STYLESHEETS, page as generate } from './page.js';

const { values: options } = parseArgs({ options: { sizes: { type: 'string', default: '100,1000' }, runs: { type: 'string', default: '15' } } });
const moduleFile = name => fileURLToPath(new URL(`../target/usher-js/${name}`, import.meta.url));

const { outputFiles: [peer] } = await build({
  bundle: true, write: false, format: 'esm',
  stdin: {
    resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    contents: `import { computeAccessibleDescription, computeAccessibleName, getRole } from 'dom-accessibility-api';
      const options = { computedStyleSupportsPseudoElements: true };
      export const list = root => [...root.querySelectorAll('a,button,input,select')].filter(element => element.checkVisibility())
        .map(element => [getRole(element), computeAccessibleName(element, options), computeAccessibleDescription(element, options), element.getBoundingClientRect()]);`,
  },
});

const inPage = subject => page => page.evaluate(async subject => {
  const [usher, peer] = await Promise.all([import('/usher.js'), import('/peer.js')]);
  const root = () => document.body, start = performance.now();
  ({ inspect: () => usher.createInspector({ root }).inspect(), frame: () => usher.createRuntime({ root }).inspect(), peer: () => peer.list(root()) })[subject]();
  return performance.now() - start;
}, subject);

const SUBJECTS = {
  usher: inPage('inspect'),
  'usher frame': inPage('frame'),
  'dom-accessibility-api': inPage('peer'),
  playwright: async page => {
    const start = performance.now();
    await page.locator('body').ariaSnapshot({ timeout: 0 });
    return performance.now() - start;
  },
};

const CHANGES = {
  'after a change elsewhere': run => void (document.querySelector('footer').innerHTML = `<b>${run}</b>`),
  'after a change to a control': run => void (document.querySelector('button').textContent = `Button ${run}`),
};

/** The first call, and the median of those that follow each kind of change. */
async function time(context, html, subject) {
  const page = await context.newPage();
  // Isolation makes the clock fine-grained.
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  await page.route('**/*', route => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (name.startsWith('usher')) return route.fulfill({ path: moduleFile(name) });
    return route.fulfill(name ? { body: peer.text, contentType: 'text/javascript' } : { body: html, contentType: 'text/html', headers });
  });
  await page.goto('http://localhost/');
  const after = async (change, run) => {
    await page.evaluate(change, run);
    await page.evaluate(() => new Promise(done => requestAnimationFrame(() => setTimeout(done))));
    return subject(page);
  };
  const figures = { first: await after(() => {}) };
  for (const [name, change] of Object.entries(CHANGES)) {
    const times = [];
    while (times.length < Number(options.runs)) times.push(await after(change, times.length));
    figures[name] = times.sort((a, b) => a - b)[times.length >> 1];
  }
  await page.close();
  return figures;
}

const browser = await chromium.launch(launchOptions());
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
for (const size of options.sizes.split(',').map(Number)) {
  for (const [styles, css] of Object.entries(STYLESHEETS)) {
    const times = {};
    for (const [name, subject] of Object.entries(SUBJECTS)) times[name] = await time(context, generate(size, css), subject);
    for (const call of Object.keys(times.usher)) {
      const ratio = Math.min(times['dom-accessibility-api'][call], times.playwright[call]) / times.usher[call];
      const each = Object.entries(times).map(([name, ms]) => `${name} ${ms[call].toFixed(1)} ms`).join(', ');
      console.log(`${size} controls, ${styles}, ${call}: ${each}; ${ratio.toFixed(1)}x the faster peer`);
    }
  }
}
await browser.close();
console.log(`The module is ${['usher.js', 'usher_js_bg.wasm'].reduce((sum, name) => sum + gzipSync(readFileSync(moduleFile(name))).length, 0)} bytes gzipped`);
