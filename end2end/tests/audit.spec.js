import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/outside.js';
import { ROOT, cli } from '../support/server.js';

const marked = (page, side, mark) => page.getByRole('img', { name: side }).locator(`[data-mark=${mark}]`).evaluateAll(nodes => nodes.map(node => node.dataset.node));
const open = (page, text) => page.getByLabel('Open a packet').setInputFiles({ name: 'packet.json', mimeType: 'application/json', buffer: Buffer.from(text) });
const example = () => readFileSync(`${ROOT}/examples/replays/claims-review.json`, 'utf8');

test('the viewer marks the target and what changed, and opens what it exports', async ({ demo, page, outside, browser, baseURL }) => {
  await demo.open('/claims');
  await outside.allow();
  await outside.approve(await outside.request('approve-payout'));
  await page.getByRole('link', { name: 'Audit' }).click();
  await expect(page.getByText('Approved by supervisor', { exact: true })).toBeVisible();
  expect(await marked(page, 'Before', 'target')).toEqual(['approve-payout']);
  expect(await marked(page, 'After', 'changed')).toContain('claim-status');
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText('“Ready” became “Paid”');
  expect(JSON.stringify(await outside.read('/frame'))).not.toContain('Export');
  expect(cli(['trace', 'verify'])).toContain('The trace verifies');

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'Export' }).click()]);
  const stranger = await (await browser.newContext({ baseURL })).newPage();
  await stranger.goto('/audit');
  await expect(stranger.getByRole('textbox', { name: 'Ask Usher' })).toBeEnabled();
  expect((await (await stranger.request.get(download.url())).json()).actions).toEqual([]);
  await open(stranger, `\uFEFF${readFileSync(await download.path(), 'utf8')}`);
  await expect(stranger.getByText('Approved by supervisor', { exact: true })).toBeVisible();
});

test('a broken packet gets a clear message and loses nothing, and a packet\'s text stays text', async ({ demo, page }) => {
  await demo.open('/audit');
  const markup = '<img src=x onerror=alert(1)>';
  await open(page, `{"replay": ${example().replaceAll('Approve payout', markup)}}`);
  await expect(page.getByRole('heading', { name: markup })).toBeVisible();
  await expect(page.locator('.audit img')).toHaveCount(0);
  for (const [text, cause] of [
    [example().slice(0, 900), 'not valid JSON'], ['', 'not valid JSON'], ['['.repeat(9_000), 'recursion limit'], ['[1]', 'not an audit packet'],
    ['{"sessionId": "s"}', 'missing field `actions`'], ['{"formatVersion": 2}', 'format 2'],
  ]) {
    await open(page, text);
    await expect(page.getByRole('alert')).toContainText(cause);
  }
  await expect(page.getByRole('heading', { name: markup })).toBeVisible();
  await page.getByRole('button', { name: 'Open the example' }).click();
  await expect(page.getByRole('heading', { name: 'Approve payout' })).toBeVisible();
  await expect(page.getByRole('heading', { name: 'The example' })).toBeVisible();
  await page.getByRole('button', { name: 'Back to your history' }).click();
  await expect(page.getByText('No agent’s action is recorded here.')).toBeVisible();
});

test('the outside flow writes a packet, and the summary reads it', () => {
  const packet = test.info().outputPath('packet.json'), run = (...args) => execFileSync('node', args, { cwd: ROOT, encoding: 'utf8' });
  run('examples/claims-review.js', packet);
  expect(run('examples/summary.js', packet)).toMatch(/approve-payout: completed\n.*claims-agent.*\n.*\n.*approved by supervisor/);
});

test('an export has every request, however many pages they fill', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  const frameId = (await outside.read('/frame')).frame.id;
  for (let sent = 0; sent < 29; sent++) await outside.request('nothing', undefined, frameId);
  await page.getByRole('link', { name: 'Audit' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'Export' }).click()]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).actions).toHaveLength(29);
  const rows = page.getByRole('list', { name: 'Requests' }).getByRole('listitem');
  for (const [button, count] of [['Earlier', 4], ['Later', 25]]) {
    await page.getByRole('button', { name: button }).click();
    await expect(rows).toHaveCount(count);
  }
});

test('one history says who did what to which record, for controls and commands alike', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  await outside.approve(await outside.request('approve-payout'));
  await demo.ask('Assign CLM-1043 to the fraud team');
  await outside.request('claim:CLM-1043');
  await outside.request('agent-note', { value: 'Seen' });
  await page.getByRole('link', { name: 'Audit' }).click();
  const rows = page.getByRole('list', { name: 'Requests' }).getByRole('button'), changes = page.getByRole('list', { name: 'Changes' });
  await expect(rows).toHaveText([
    /^Filled “Note” in Claim CLM-1043.*ops-bot, an outside agent/,
    /^Opened “CLM-1043/,
    /^Ran “Assign claim” \(claim: CLM-1043, team: Fraud\).*visitor-\w+, through the chat/,
    /^Pressed “Approve payout” in Claim CLM-1042, \$8,420.00.*Approved by supervisor/,
  ]);
  await expect(changes).toHaveText('“Note” has a new value, which the trace does not keep');
  await rows.nth(1).click();
  await expect(changes).toHaveText('It only showed something else');
});
