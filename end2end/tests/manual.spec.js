// Runs the manual's own lines of curl.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from '../support/outside.js';

const manual = readFileSync(new URL('../../docs/gateway.md', import.meta.url), 'utf8');
const [definition, look, request, ask] = manual.split('\n').filter(line => /^gateway[ (]/.test(line));

test('the gateway answers the manual\'s curl lines as the manual says', async ({ demo, page, outside, baseURL }) => {
  await demo.open('/claims');
  await outside.allow();
  await page.getByRole('textbox', { name: 'Name of your agent' }).fill('newcomer');
  await page.getByRole('button', { name: 'Make a key' }).click();
  const [key] = (await page.locator('.usher-keys pre').innerText()).match(/usher_\w[\w-]+/);
  const run = async line => {
    const script = `${definition.replace('http://127.0.0.1:3000', baseURL)}\n${line}`;
    return JSON.parse((await promisify(execFile)('bash', ['-c', script], { env: { ...process.env, KEY: key } })).stdout);
  };

  const { frameId, text } = await run(look);
  expect(text).toContain('approve-payout button "Approve payout" confirm');
  expect((await run(request.replace('9f2c…:frame:1', frameId))).result.status).toBe('awaiting_approval');
  await page.getByRole('button', { name: 'Play the supervisor' }).click();
  await expect.poll(() => demo.rows('1', 'payouts')).toHaveLength(1);
  expect(await run(ask)).toEqual({ status: 'completed', actions: 3 });
  expect(Object.values(await demo.settings())).toEqual(['true', 'true']);
});
