// What an approver sees, what voids their yes, and what the trace then says. Effects are read from the database.
import { expect, test } from '../support/outside.js';

const payouts = demo => demo.rows('claim', 'payouts');
const pending = page => page.locator('[data-usher-approval]');

test.use({ reducedMotion: 'reduce' });

test.beforeEach(async ({ demo, outside }) => {
  await demo.open('/claims');
  await outside.allow();
});

const LOSSES = { 'is dropped': route => route.abort(), 'is a proxy\'s error': route => route.fulfill({ status: 504, body: 'Gateway Timeout' }) };

for (const [loss, lose] of Object.entries(LOSSES)) {
  test(`a payout whose reply ${loss} is unknown, and never failed`, async ({ demo, page, outside }) => {
    await page.route('**/api/pay_claim', async route => {
      await route.fetch();
      await lose(route);
    });
    const request = { actionId: 'approve-payout', frameId: (await outside.read('/frame')).frame.id, idempotencyKey: outside.session };
    const send = async () => (await outside.agent.call('/actions/request', request)).result;
    const results = [await outside.approve(await send()), await send(), await outside.lastAction()];
    expect([await payouts(demo), results.map(({ status }) => status)]).toEqual([[['CLM-1042']], Array(3).fill('unknown')]);
  });
}

for (const answer of ['Approve', 'Deny']) {
  test(`two clicks on ${answer} in one place are one answer`, async ({ page, outside }) => {
    const { approvalId } = [await outside.request('approve-payout'), await outside.request('reject-claim')][1];
    await expect(pending(page)).toHaveCount(2);
    const button = pending(page).first().getByRole('button', { name: answer }), answers = [];
    page.on('request', request => request.url().endsWith('/tab/answer') && answers.push(request.postData()));
    await button.scrollIntoViewIfNeeded();
    const { x, y } = await button.boundingBox();
    // The page's clock stands still, so the second click comes at once however slow the machine is.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 1_000);
    await page.mouse.click(x + 9, y + 9);
    await expect(pending(page)).toHaveAttribute('data-usher-approval', approvalId);
    await page.mouse.click(x + 9, y + 9);
    await page.clock.resume();
    await expect(pending(page).getByRole('button', { name: answer })).toBeEnabled();
    expect(answers).toHaveLength(1);
  });
}

test('an approval waits while the user is on another page, and runs once the record is back', async ({ demo, page, outside }) => {
  const requested = await outside.request('approve-payout');
  await page.getByRole('link', { name: 'Audit' }).click();
  await expect(page.getByRole('heading', { name: 'Audit' })).toBeVisible();
  await pending(page).getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByText('the approval is still pending')).toBeVisible();
  await expect(pending(page).getByRole('button', { name: 'Approve' })).toBeEnabled();
  await expect(page.getByText('the approval is still pending')).toBeVisible();
  await page.getByRole('link', { name: 'Claims' }).click();
  await page.getByRole('link', { name: 'CLM-1042' }).click();
  await expect(page).toHaveURL(/claim=CLM-1042/);
  expect([(await outside.approve(requested)).status, await payouts(demo)]).toEqual(['completed', [['CLM-1042']]]);
});

test('a request can be answered on the page that it is for', async ({ demo, page, outside }) => {
  await page.getByRole('link', { name: 'Today' }).click();
  await expect(page.getByRole('button', { name: 'Delete' })).toHaveCount(6);
  const { geometry } = await outside.read('/inspect');
  await outside.request(geometry.nodes.find(node => node.name === 'Delete').id);
  await expect(pending(page)).toContainText('Review the hail damage photos');
  await pending(page).getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByText('was approved, and has run')).toBeVisible();
  expect(await demo.tasks()).not.toHaveProperty(['Review the hail damage photos']);
});

const CHANGES = {
  'a field beside it': page => page.getByRole('textbox', { name: 'Note' }).fill('Pay the other account'),
  'a select beside it': page => page.getByLabel('Document', { exact: true }).selectOption('Police report'),
  'the text beside it': page => page.locator('.claim dd').first().evaluate(holder => holder.textContent = 'Somebody else'),
  'a field elsewhere on the page': page => page.locator('#account').fill('Other'),
};

for (const [what, change] of Object.entries(CHANGES)) {
  test(`a change to ${what} voids the approval of a button that is in no form`, async ({ demo, page, outside }) => {
    await page.locator('h1').evaluate(title => title.insertAdjacentHTML('afterend', '<input id="account" aria-label="Account">'));
    const requested = await outside.request('approve-payout');
    await change(page);
    const statuses = [(await outside.approve(requested)).status, (await outside.approve(requested)).status];
    expect([statuses, await payouts(demo)]).toEqual([['stale_frame', 'approval_not_found'], []]);
  });
}

test('a clock beside it does not', async ({ page, outside }) => {
  await page.locator('.claim h2').evaluate(title => title.insertAdjacentHTML('afterend', '<time>Monday</time><span id="clock">09:00:01</span>'));
  const requested = await outside.request('approve-payout');
  await page.locator('#clock').evaluate(clock => [clock.previousSibling.textContent, clock.textContent] = ['Tuesday', '09:00:02']);
  expect(await outside.approve(requested)).toMatchObject({ status: 'completed' });
});
