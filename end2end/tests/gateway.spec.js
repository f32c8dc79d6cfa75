// Outside agents, the chat and the runtime against a real tab. Effects are read from the database.
import { Outside, expect, test } from '../support/outside.js';
import { Server } from '../support/server.js';

const payouts = demo => demo.rows('claim', 'payouts');
const firstClaim = async (demo, column) => (await demo.rows(column, 'claims'))[0][0];
const pending = page => page.locator('[data-usher-approval]');

test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: 'reduce' }));

test('a tab joins only when its user allows it, and hides its own switch and inbox', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.switch.dispatchEvent('click');
  await demo.ask('Go to settings');
  expect(outside.sockets).toBe(0);
  await expect(outside.read('/frame')).rejects.toThrow('404');

  await page.getByRole('link', { name: 'Claims' }).click();
  await outside.allow();
  await outside.request('approve-payout');
  await expect(pending(page)).toBeVisible();
  const { geometry, actions } = await outside.read('/inspect');
  expect(geometry.nodes.map(node => node.name).filter(name => /^(Allow outside|Approve$|Deny|Cut off|Click)/.test(name))).toEqual([]);
  const button = await page.getByRole('button', { name: 'Approve payout' }).boundingBox();
  expect(actions.find(action => action.id === 'approve-payout')).toMatchObject({ kind: 'approve', risk: 'write', requiresConfirmation: true, bounds: button });
});

test('a payout waits for the inbox, runs through the app once, and reports its real outcome', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  expect(await outside.request('approve-payout')).toMatchObject({ status: 'awaiting_approval' });
  const approve = pending(page).getByRole('button', { name: 'Approve' });
  await approve.dispatchEvent('click');
  await expect(pending(page)).toContainText('Asked by ops-bot');
  expect(await payouts(demo)).toEqual([]);

  await approve.click();
  await expect(page.getByText('was approved, and has run')).toBeVisible();
  await expect(page.getByText('ops-bot used “Approve payout”')).toBeVisible();
  expect(await payouts(demo)).toEqual([['CLM-1042']]);
  expect(await outside.lastAction()).toMatchObject({ status: 'completed', approval: { actor: expect.stringMatching(/^visitor-/) }, output: { claim: 'CLM-1042', amountCents: 842_000 } });
  expect(await outside.request('approve-payout')).toMatchObject({ status: 'disabled' });
});

test('several actions in one request each pass the gate, stop at the first that does not complete, and run once', async ({ demo, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  const then = [{ actionId: 'approve-payout' }, { actionId: 'agent-note', input: { text: ' and paid' } }];
  const request = { frameId: (await outside.read('/frame')).frame.id, actionId: 'agent-note', input: { text: 'Seen' }, then, idempotencyKey: outside.session };
  const send = (changes = {}) => outside.agent.call('/actions/request', { ...request, ...changes });
  await expect(send({ then: Array(16).fill(then[1]) })).rejects.toThrow('more than 15');
  await expect(send({ then: [{ actionId: ' ' }] })).rejects.toThrow('400');
  const held = await send();
  expect(held).toMatchObject({ completedBefore: 1, result: { actionId: 'approve-payout', status: 'awaiting_approval' } });
  expect([await firstClaim(demo, 'note'), await payouts(demo)]).toEqual(['Seen', []]);

  await expect(send({ then: then.slice(1) })).rejects.toThrow('409');
  await outside.approve(held.result);
  for (const { result } of [await send(), await send()]) expect(result).toMatchObject({ actionId: 'agent-note', status: 'completed' });
  expect([await firstClaim(demo, 'note'), await payouts(demo)]).toEqual(['Seen and paid', [['CLM-1042']]]);
});

test('input reaches the handler or the field, and a handler that fails is no success', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  expect(await outside.request('agent-note', { value: 'Roof <b>' })).toMatchObject({ status: 'completed' });
  await outside.request('agent-note', { text: ' seen' });
  expect(await firstClaim(demo, 'note')).toBe('Roof <b> seen');
  expect(await outside.request('request-evidence', { document: 'Passport' })).toMatchObject({ status: 'denied' });
  expect(await outside.request('request-evidence', { document: 'Police report' })).toMatchObject({ status: 'completed' });
  expect(await firstClaim(demo, 'awaited_document')).toBe('Police report');

  await page.route('**/api/{move_claim,save_setting}*', route => route.fulfill({ status: 500, body: 'ServerError|the ledger is closed' }));
  expect(await outside.request('mark-ready')).toMatchObject({ status: 'failed', reason: expect.stringContaining('the ledger is closed') });
  await outside.request('nav:settings');
  expect(await outside.request('setting:compact_layout')).toMatchObject({ status: 'failed', evidence: { invoked: true, saved: false } });
});

test('another claim makes an approval stale, and a scroll or a move into the chat does not', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  const first = await outside.request('approve-payout');
  await page.getByRole('link', { name: 'CLM-1043' }).click();
  expect(await outside.approve(first)).toMatchObject({ status: 'stale_frame' });
  const second = await outside.request('approve-payout');
  await page.getByRole('button', { name: 'Show in chat' }).click();
  await page.locator('main').evaluate(main => main.scrollTo(0, 2_000));
  expect(await outside.approve(second)).toMatchObject({ status: 'completed' });
  expect(await payouts(demo)).toEqual([['CLM-1043']]);
});

test('the user sees an agent act, and cutting off stops it before its click', async ({ demo, page, outside }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await demo.open('/claims');
  await outside.allow();
  await outside.request('approve-payout');
  await page.evaluate(() => new MutationObserver(() => document.querySelector('[data-usher-presence=acting] button')?.click()).observe(document.body, { subtree: true, attributes: true }));
  expect((await outside.request('request-evidence')).status).not.toBe('completed');
  await expect(outside.switch).not.toBeChecked();
  await expect.poll(outside.lastAction.bind(outside)).toMatchObject({ status: 'failed', evidence: { invoked: false } });
  expect(await outside.read('/inspect')).toMatchObject({ frame: null, pendingApprovals: [] });
  expect(await firstClaim(demo, 'status')).toBe('Ready');
});

test('an action runs in a hidden tab with no animation frames, and after a reload', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  const requested = await outside.request('approve-payout');
  await page.reload();
  await outside.connected();
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    window.requestAnimationFrame = () => 0;
  });
  expect(await outside.approve(requested)).toMatchObject({ status: 'completed' });
});

test('a tab that closes in mid-action leaves an unknown outcome', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  await page.route('**/api/pay_claim', () => page.close());
  expect(await outside.approve(await outside.request('approve-payout'))).toMatchObject({ status: 'unknown' });
});

test('the tab comes back after the server is killed, and its approval still runs', async ({ page }) => {
  const server = await Server.start(), outside = new Outside(page, server.agent('ops-bot', 'read,request'), server.agent('supervisor', 'approve'));
  await page.goto(`${server.url}/claims`);
  await outside.allow();
  const requested = await outside.request('approve-payout');
  await server.kill();
  await expect(page.locator('[data-usher-presence=connecting]')).toBeVisible();
  await server.run();
  await outside.connected();
  expect(await outside.approve(requested)).toMatchObject({ status: 'completed' });
  await server.remove();
});

test('what needs approval over HTTP needs it in the chat too, and not the user\'s own', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  const turn = await demo.say('Approve the payout');
  await demo.prompt.getByRole('button', { name: 'Confirm' }).click();
  await expect(turn).toHaveAttribute('data-usher-result', 'confirmation-required');
  await expect(pending(page).getByRole('button')).toHaveText(['Withdraw', 'Play the supervisor, and say yes']);
  expect(await payouts(demo)).toEqual([]);
  expect(await outside.approve({ approvalId: await pending(page).getAttribute('data-usher-approval') })).toMatchObject({ status: 'completed' });
  expect([await payouts(demo), (await outside.lastAction()).request.via]).toEqual([[['CLM-1042']], 'chat']);
  await expect(pending(page)).toHaveCount(0);
});

test('the geometry panel types and clicks by id, through the same policy, and its text stays in the browser', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  const panel = page.getByRole('region', { name: 'Geometry' }), sent = [];
  page.on('request', request => request.url().includes('/gateway/') && sent.push(request.postData()));
  await panel.getByRole('button', { name: 'Type' }).click();
  await expect(panel.getByRole('status')).toContainText('invoked');
  expect([await firstClaim(demo, 'note'), await outside.lastAction()]).toMatchObject([' reviewed', { status: 'completed', request: { via: 'runtime' } }]);
  expect(sent.join()).not.toContain('reviewed');

  await page.getByRole('button', { name: 'Reject claim' }).click();
  await panel.getByLabel('Target id').selectOption('reopen-claim');
  await panel.getByRole('button', { name: 'Click' }).click();
  await expect(panel.getByRole('status')).toContainText('policy does not let agents');
  expect(await firstClaim(demo, 'status')).toBe('Rejected');
});

test('the chat does nothing while the gate cannot be reached', async ({ demo, page }) => {
  await demo.open('/settings');
  await page.route('**/gateway/tab/request', route => route.abort());
  await demo.ask('Turn on compact layout', 'error');
  expect(await demo.settings()).toEqual({});
});
