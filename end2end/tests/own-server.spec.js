// What needs a server with settings of its own, or one that can be stopped.
import { expect, test } from '@playwright/test';
import { Outside } from '../support/outside.js';
import { Server, cli } from '../support/server.js';

const pending = page => page.locator('[data-usher-approval]');

async function visit(browser, env) {
  const server = await Server.start(env), page = await browser.newPage({ reducedMotion: 'reduce' });
  const outside = new Outside(page, server.agent('ops-bot', 'read,request'), server.agent('supervisor', 'admin'));
  await page.goto(`${server.url}/claims`);
  await outside.allow();
  return { server, page, outside };
}

test('the approver sees what would be entered, by an agent or the chat, and the trace does not', async ({ browser }) => {
  const { server, page, outside } = await visit(browser, { USHER_GATEWAY_APPROVE: '["agent-note", "setting:job_title"]' });
  await outside.request('agent-note', { value: 'Pay <b>Mallory</b>' });
  await expect(pending(page)).toContainText('value: "Pay <b>Mallory</b>"');

  await page.getByRole('textbox', { name: 'Ask Usher' }).fill('Set my job title to Overlord');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-usher-result]')).toHaveAttribute('data-usher-result', 'confirmation-required');
  const { id, request } = (await outside.read('/inspect', outside.approver)).pendingApprovals.at(-1);
  expect(request.input).toEqual({ value: 'Overlord' });
  await page.reload();
  await outside.connected();
  expect(await outside.approve({ approvalId: id })).toMatchObject({ status: 'completed' });
  await expect(page.getByLabel('Job title')).toHaveValue('Overlord');
  expect(JSON.stringify((await outside.read('/replay', outside.approver)).replay)).not.toMatch(/Mallory|Overlord/);
  await server.remove();
});

test('a server that is told to stop lets an approved action finish', async ({ browser }) => {
  const { server, page, outside } = await visit(browser);
  await page.route('**/api/pay_claim', async route => {
    server.process.kill('SIGTERM');
    await expect.poll(() => outside.agent.call('/actions/request', { actionId: 'nothing' }).catch(String)).toContain('the server is stopping');
    await route.continue();
  });
  expect(await outside.approve(await outside.request('approve-payout'))).toMatchObject({ status: 'completed' });
  await server.ended;
  await server.remove();
});

test('a misspelt id in the policy stops the server, and names the nearest', () => {
  const env = { USHER_GATEWAY_DENY: '["reopen_claim"]', USHER_DATA_DIR: test.info().outputPath(), LEPTOS_SITE_ADDR: '127.0.0.1:0' };
  expect(() => cli([], env)).toThrow('The nearest is `reopen-claim`');
});
