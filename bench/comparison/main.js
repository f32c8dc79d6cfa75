// Usage: node bench/comparison/main.js [--runs N] [--assert | --record]
// Runs five workflows through the gateway and through @playwright/mcp. --assert fails if a figure that does not depend on time is worse than in baseline.json.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../end2end/support/browser.js';
import { ROOT, Server } from '../../end2end/support/server.js';
import { byAsking, byScript, bySearch, bySnapshot, throughGateway } from './agents.js';
import { WORKFLOWS } from './workflows.js';

const { values: flags } = parseArgs({ options: { runs: { type: 'string', default: '3' }, assert: { type: 'boolean' }, record: { type: 'boolean' } } });
const BASELINE = new URL('baseline.json', import.meta.url), VIEWPORT = { width: 1280, height: 800 };
// Ids differ in length from run to run.
const SLACK = 1.02;
const QUERY = 'import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); print(db.execute(sys.argv[2], db.execute("SELECT max(id) FROM workspaces").fetchone()).fetchone()[0])';

const server = await Server.start(), browser = await chromium.launch(launchOptions());
const [agent, supervisor] = [server.agent('bench', 'read,request'), server.agent('supervisor', 'admin')];
const [usher, playwright] = [new Client({ name: 'bench', version: '1' }), new Client({ name: 'bench', version: '1' })];
await usher.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/gateway/mcp`), { requestInit: { headers: { authorization: `Bearer ${agent.key}` } } }));
// Its leanest settings: no snapshot or code after each action, and the same wait for quiet as Usher's.
const options = '--isolated --headless --no-sandbox --snapshot-mode none --codegen none --timeout-settle 100 --viewport-size 1280x800'.split(' ');
await playwright.connect(new StdioClientTransport({ command: `${ROOT}/node_modules/.bin/playwright-mcp`, args: [...options, '--executable-path', launchOptions().executablePath], cwd: server.data }));

async function measure(client, workflow, operate) {
  const cost = { bytes: 0, calls: 0 }, start = performance.now();
  await operate(async (name, args) => {
    const text = (await client.callTool({ name, arguments: args })).content.map(part => part.text).join();
    Object.assign(cost, { bytes: cost.bytes + Buffer.byteLength(name + JSON.stringify(args) + text), calls: cost.calls + 1 });
    return text;
  });
  const ms = performance.now() - start;
  return { ...cost, ms, succeeded: Number(execFileSync('python3', ['-c', QUERY, `${server.data}/usher.sqlite`, workflow.saved])) };
}

const gateway = (hasCursor, strategy = throughGateway) => async workflow => {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.request.get(server.url);
  if (!hasCursor) await page.request.post(`${server.url}/api/save_setting`, { form: { key: 'guide_cursor', value: 'false' } });
  await page.goto(`${server.url}/claims`);
  await page.getByRole('switch', { name: 'Allow outside agents' }).click();
  await page.getByRole('link', { name: 'Today' }).click();
  await page.getByText('Outside agents can use this tab').waitFor();
  await page.getByRole('button', { name: 'Delete' }).first().waitFor();
  const cost = await measure(usher, workflow, call => strategy(call, workflow, approvalId => supervisor.call('/actions/approve', { approvalId, approved: true })));
  const { actions } = (await supervisor.call('/replay')).replay, count = test => actions.filter(test).length;
  const screenshotBytes = (await page.screenshot()).length * (workflow.steps.length + 1);
  await page.close();
  const unapproved = count((action, at) => workflow.steps[at]?.guarded && !action.approval);
  const checked = count(action => action.evidence.saved || action.target.contract.postconditions.length);
  return { ...cost, unapproved, replayable: count(action => action.frameBefore && action.frameAfter), checked, screenshotBytes };
};

const direct = strategy => async workflow => {
  await playwright.callTool({ name: 'browser_navigate', arguments: { url: server.url } });
  const hydrated = 'async () => { while (document.querySelector(".usher-composer input").disabled) await new Promise(next => setTimeout(next, 20)); }';
  await playwright.callTool({ name: 'browser_evaluate', arguments: { function: hydrated } });
  const cost = await measure(playwright, workflow, call => strategy(call, workflow));
  await playwright.callTool({ name: 'browser_close', arguments: {} });
  // It has no approvals, stored frames or contracts, so these follow from the workflow having run.
  return { ...cost, unapproved: cost.succeeded * workflow.steps.filter(step => step.guarded).length, replayable: 0, checked: 0 };
};

const SIDES = { gateway: gateway(false), 'gateway, by asking': gateway(false, byAsking), 'gateway, with the cursor': gateway(true), 'playwright, snapshots': direct(bySnapshot), 'playwright, search': direct(bySearch), 'playwright, scripts': direct(byScript) };
const rows = [], totals = {};
for (const workflow of WORKFLOWS) {
  for (const [side, run] of Object.entries(SIDES).slice(0, flags.assert ? 1 : undefined)) {
    const runs = [];
    while (runs.length < (flags.assert ? 1 : Number(flags.runs))) runs.push(await run(workflow));
    const median = runs.toSorted((a, b) => a.ms - b.ms)[runs.length >> 1], figures = { ...median, ms: Math.round(median.ms), succeeded: Math.min(...runs.map(run => run.succeeded)) };
    rows.push({ workflow: workflow.name, side, ...figures });
    for (const [name, value] of Object.entries(figures)) (totals[side] ??= {})[name] = (totals[side][name] ?? 0) + value;
  }
}
const definitions = async client => Buffer.byteLength(JSON.stringify((await client.listTools()).tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))));
const screenshots = WORKFLOWS.reduce((sum, { steps }) => sum + steps.length + 1, 0);
console.table(rows);
console.table(totals);
console.log(`Tool definitions, once per conversation: gateway ${await definitions(usher)} bytes, playwright ${await definitions(playwright)} bytes.`);
console.log(`Estimate for screenshots: ${screenshots}, one per step and one to check, at a token per 750 pixels, are ${Math.round(screenshots * VIEWPORT.width * VIEWPORT.height / 750)} tokens.`);
await Promise.all([usher.close(), playwright.close(), browser.close()]);
await server.remove();

const { bytes, calls, unapproved, succeeded, replayable, checked } = totals.gateway;
if (flags.record) writeFileSync(BASELINE, `${JSON.stringify({ atMost: { bytes: Math.ceil(bytes * SLACK), calls, unapproved }, atLeast: { succeeded, replayable, checked } }, null, 2)}\n`);
if (flags.assert) {
  const { atMost, atLeast } = JSON.parse(readFileSync(BASELINE, 'utf8'));
  for (const [name, limit] of Object.entries(atMost)) assert(totals.gateway[name] <= limit, `${name} rose from ${limit} to ${totals.gateway[name]}`);
  for (const [name, limit] of Object.entries(atLeast)) assert(totals.gateway[name] >= limit, `${name} fell from ${limit} to ${totals.gateway[name]}`);
}
