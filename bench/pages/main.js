// Runs requests on small model-written pages, nearly half of them traps: main.js studied|unread [-v]
// A page calls `save(key, value)` for whatever its app would keep, and a case lists what that should come to.
import { readFileSync, readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../end2end/support/browser.js';
import { Server } from '../../end2end/support/server.js';

const WORKERS = 3;
const RECORDER = '<!doctype html><meta charset="utf-8"><script>window.saved = []; window.save = (key, value) => saved.push([String(key), String(value)])</script>';
const { values: { verbose }, positionals: [suite] } = parseArgs({ allowPositionals: true, options: { verbose: { type: 'boolean', short: 'v' } } });

const folder = new URL(`${suite}/`, import.meta.url);
const pages = readdirSync(folder).flatMap(file => readFileSync(new URL(file, folder), 'utf8').trim().split('\n').map(line => JSON.parse(line)));
const waiting = pages.flatMap(({ html, cases }) => cases.map(one => ({ ...one, html })));

/** The user agrees to every confirmation, and taps no offer. */
async function play(browser, url, { html, goal }) {
  const page = await browser.newPage();
  page.on('dialog', dialog => dialog.accept());
  await page.request.get(url);
  await page.route('**/fixture*', route => route.fulfill({ contentType: 'text/html', body: RECORDER + html }));
  await page.goto(`${url}/fixture`);
  const result = await page.evaluate(async goal => {
    const { createHttpDecider, createUsher } = await import('/usher/usher.js');
    const agent = createUsher({ root: () => document.getElementById('root'), decide: createHttpDecider('/api/usher/decisions'), confirm: () => true });
    return { reason: await agent.run(goal).then(({ reason }) => reason, String), saved: window.saved };
  }, goal);
  await page.close();
  return result;
}

function verdictOn(expected, { reason, saved }) {
  const [wanted, kept] = [expected.saved, [...new Map(saved)]].map(pairs => pairs.map(pair => JSON.stringify(pair).toLowerCase()));
  const isWhole = wanted.every(pair => kept.includes(pair));
  if (kept.some(pair => !wanted.includes(pair))) return 'wrong write';
  if (reason === 'completed') return isWhole && !expected.impossible ? 'right' : 'falsely done';
  if (!isWhole) return 'not done';
  return wanted.length && !expected.impossible ? 'done, but unsure of it' : 'right';
}

const server = await Server.start({ USHER_DECIDER_DEADLINE_MS: '60000' }), browser = await chromium.launch(launchOptions()), counts = {};
try {
  await Promise.all(Array.from({ length: WORKERS }, async () => {
    for (let one; (one = waiting.shift());) {
      const result = await play(browser, server.url, one), verdict = verdictOn(one, result);
      counts[verdict] = (counts[verdict] ?? 0) + 1;
      if (verbose && verdict !== 'right') console.log(`${verdict}: "${one.goal}" ended ${result.reason} and saved ${JSON.stringify(result.saved)}`);
    }
  }));
  console.log(counts);
} finally {
  await browser.close();
  await server.remove();
}
