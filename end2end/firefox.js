// The main jobs in the system's Firefox, which Playwright cannot drive. Run scripts/build-site first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { Server } from './support/server.js';

const executablePath = process.env.FIREFOX ?? execFileSync('sh', ['-c', 'command -v firefox-esr || command -v firefox'], { encoding: 'utf8' }).trim();
const server = await Server.start(), browser = await puppeteer.launch({ browser: 'firefox', executablePath, defaultViewport: { width: 1280, height: 800 } });
after(() => Promise.all([browser.close(), server.remove()]));

const QUERY = 'import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()))';
/** The newest visitor's rows. */
const rows = (columns, table) => JSON.parse(execFileSync('python3', ['-c', QUERY, `${server.data}/usher.sqlite`, `SELECT ${columns} FROM ${table} WHERE workspace = (SELECT max(id) FROM workspaces)`]));

/** Opens the demo as a new visitor. The test fails on any uncaught error. */
async function open(context, path, prepare = () => {}) {
  const visitor = await browser.createBrowserContext(), page = await visitor.newPage(), errors = [];
  page.on('pageerror', error => errors.push(error.message));
  context.after(() => visitor.close().then(() => assert.deepEqual(errors, [])));
  await page.evaluateOnNewDocument(prepare);
  await page.goto(server.url + path);
  await page.waitForSelector('.usher-composer input:enabled', { timeout: 120_000 });
  return page;
}

async function ask(page, goal, meanwhile = async () => {}) {
  const turn = `.usher-turn:nth-child(${(await page.$$('.usher-turn')).length + 1})`;
  await page.type('.usher-composer input', `${goal}\n`);
  await meanwhile();
  assert.equal(await (await page.waitForSelector(`${turn}[data-usher-result]`)).evaluate(turn => turn.dataset.usherResult), 'completed', goal);
}

test('the chat navigates, switches, fills, selects and confirms', async context => {
  const page = await open(context, '/');
  await ask(page, 'Delete the task Request the police report', () => page.locator('.usher-confirm .usher-primary').click());
  assert.equal(rows('title', 'tasks').length, 5);
  for (const goal of ['Turn on compact layout', 'Set my job title to Team lead', 'Set the currency to Euro']) await ask(page, goal);
  assert.deepEqual(Object.fromEntries(rows('key, value', 'settings')), { compact_layout: 'true', job_title: 'Team lead', currency: 'Euro' });
});

for (const [browserKind, prepare] of [['as it comes', undefined], ['without moveBefore', () => delete Element.prototype.moveBefore]]) {
  test(`a live view moves into the chat with its draft and focus, ${browserKind}`, async context => {
    const page = await open(context, '/', prepare), state = () => page.$eval('.new-task input', input => [input.value, input === document.activeElement]);
    await page.type('.new-task input', 'Half a thought');
    await page.$eval('[data-usher-id=move-view]', button => button.click());
    await page.waitForSelector('.usher-outlet .new-task');
    assert.deepEqual(await state(), ['Half a thought', true]);
    await ask(page, 'Return to page');
    await page.waitForSelector('.usher-home .new-task');
    assert.equal((await state())[0], 'Half a thought');
  });
}

test('an outside agent pays a claim once the user approves', async context => {
  const page = await open(context, '/claims'), agent = server.agent('ops-bot', 'read,request');
  await page.locator('.usher-switch:enabled').click();
  await page.waitForSelector('[data-usher-presence=connected]');
  const { frameId } = await agent.call('/frame?format=compact');
  await agent.call('/actions/request', { frameId, actionId: 'agent-note', input: 'Seen', then: [{ actionId: 'approve-payout' }] });
  await page.locator('[data-usher-approval] .usher-primary').click();
  await page.waitForSelector('::-p-text(was approved, and has run)');
  assert.deepEqual([rows('claim', 'payouts'), rows('note', 'claims')[0]], [[['CLM-1042']], ['Seen']]);
});

const reported = readFileSync(new URL('pages/reported.jsonl', import.meta.url), 'utf8').trim().split('\n').map(line => JSON.parse(line));

for (const { id, html, lists = [], omits = [], act, check } of reported) {
  test(`the ES module on a page from a public bug report: ${id}`, async context => {
    const page = await browser.newPage();
    context.after(() => page.close());
    await page.goto(`${server.url}/usher/example.html`);
    await page.setContent(`<!doctype html>${html.includes('id="root"') ? html : `<main id="root">${html}</main>`}`);
    const controls = await page.evaluate(async ({ name, value }) => {
      const inspector = (await import('/usher/usher.js')).createInspector({ root: () => document.getElementById('root') }), controls = inspector.inspect();
      const invoke = () => inspector.execute(inspector.inspect().find(control => [control.name, control.name || control.hint].includes(name)).id, value);
      await invoke().catch(error => error.name === 'StaleError' ? invoke() : Promise.reject(error));
      return controls;
    }, act);
    assert.deepEqual(lists.filter(wanted => !controls.some(control => Object.entries(wanted).every(([key, value]) => control[key] === value))), []);
    assert.deepEqual(controls.filter(control => !control.disabled && omits.includes(control.name)), []);
    assert.equal(await page.evaluate(check), true);
  });
}
