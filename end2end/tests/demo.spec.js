// The demo by hand: nothing that is typed is lost, and nothing is sent twice.
import { expect, test } from '../support/outside.js';
import { Agent } from '../support/server.js';

const SHOP = 'Call the body shop about the estimate';
const slowly = (page, pattern) => page.route(pattern, route => setTimeout(() => route.continue(), 300));
const noteOf = async demo => (await demo.rows('note', 'claims'))[0][0];

async function secondTab(context, path) {
  const other = await context.newPage();
  await other.goto(path);
  await expect(other.getByRole('textbox', { name: 'Ask Usher' })).toBeEnabled();
  return other;
}

test('a double click adds one task, deletes one and pays once, and the form resets', async ({ demo, page }) => {
  await demo.open();
  await slowly(page, '**/api/{add_task,pay_claim}');
  await page.getByLabel('Task title').fill('Urgent');
  await page.getByLabel('Priority').selectOption('High');
  await page.getByRole('button', { name: 'Add task' }).dblclick();
  await expect(page.getByLabel('Task title')).toHaveValue('');
  await expect(page.getByLabel('Priority')).toHaveValue('Normal');
  await page.getByRole('button', { name: 'Delete' }).first().dblclick({ delay: 120 });
  await expect(page.getByRole('button', { name: 'Delete' })).toHaveCount(6);
  await page.getByRole('link', { name: 'Claims' }).click();
  await page.getByRole('button', { name: 'Approve payout' }).dblclick();
  await expect(page.locator('[data-usher-id=claim-status]')).toHaveText('Paid');
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect([(await demo.rows('title', 'tasks')).length, await demo.rows('claim', 'payouts')]).toEqual([6, [['CLM-1042']]]);
});

test('adding a task again after its reply was lost adds no second one', async ({ demo, page }) => {
  await demo.open();
  await page.route('**/api/add_task', route => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByLabel('Task title').fill('Once');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('could not be reached');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Task title')).toHaveValue('');
  expect((await demo.rows('title', 'tasks')).flat().filter(title => title === 'Once')).toHaveLength(1);
});

test('resetting the settings asks first', async ({ demo, page }) => {
  await demo.open('/settings');
  await page.getByRole('switch', { name: 'Dark theme' }).click();
  for (const [answer, left] of [['dismiss', { dark_theme: 'true' }], ['accept', {}]]) {
    page.once('dialog', dialog => dialog[answer]());
    await page.getByRole('button', { name: 'Reset all settings' }).click();
    await expect.poll(() => demo.settings()).toEqual(left);
  }
});

for (const [path, label] of [['/', 'Task title'], ['/settings', 'Signature'], ['/claims', 'Note'], ['/policyholders/new', 'Name']]) {
  test(`what is typed in “${label}” outlives a reload`, async ({ demo, page }) => {
    await demo.open(path);
    const field = page.getByRole('textbox', { name: label, exact: true });
    await field.pressSequentially('Half a thought');
    await page.reload();
    await expect(field).toHaveValue('Half a thought');
  });
}

test('a refused value stays in its field with the reason, and is not saved', async ({ demo, page }) => {
  await demo.open('/settings');
  for (const [label, value, reason] of [['Email address', 'not an email', 'must be an email address'], ['Display name', '', 'must not be empty']]) {
    await page.getByLabel(label).fill(value);
    await page.keyboard.press('Tab');
    await expect(page.locator('.setting', { hasText: label }).getByRole('alert')).toContainText(reason);
    await expect(page.getByLabel(label)).toHaveValue(value);
  }
  expect(await demo.settings()).toEqual({});
});

test('with no network the lists and a note stay, and recover', async ({ demo, page }) => {
  await demo.open();
  const cut = () => page.route('**/api/**', route => route.abort()), mend = () => page.unrouteAll();
  await cut();
  await page.getByRole('checkbox').first().click();
  await expect(page.getByText('This may be out of date.')).toBeVisible();
  await expect(page.getByRole('checkbox')).toHaveCount(6);
  await expect(page.getByRole('checkbox').first()).not.toBeChecked();
  await mend();
  await expect(page.getByText('This may be out of date.')).toBeHidden();

  await page.getByRole('link', { name: 'Claims' }).click();
  await page.getByRole('textbox', { name: 'Note' }).fill('Kept');
  await cut();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('alert')).toContainText('not saved');
  await mend();
  await page.getByRole('button', { name: 'Save it' }).click();
  await expect.poll(() => noteOf(demo)).toBe('Kept');
});

test('two tabs agree, and neither overwrites the other\'s note unasked', async ({ demo, page, context }) => {
  await demo.open();
  const other = await secondTab(context, '/');
  await other.getByRole('listitem').filter({ hasText: SHOP }).getByRole('checkbox').click();
  await expect(page.getByRole('listitem').filter({ hasText: SHOP }).getByRole('checkbox')).toBeChecked();

  for (const [tab, text] of [[page, 'Mine'], [other, 'Theirs']]) {
    await tab.getByRole('link', { name: 'Claims' }).click();
    await tab.getByRole('textbox', { name: 'Note' }).fill(text);
  }
  await other.keyboard.press('Tab');
  await expect.poll(() => noteOf(demo)).toBe('Theirs');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('alert')).toContainText('changed elsewhere, to “Theirs”');
  expect(await noteOf(demo)).toBe('Theirs');
  await page.getByRole('button', { name: 'Save it' }).click();
  await expect(other.getByRole('textbox', { name: 'Note' })).toHaveValue('Mine');
});

test('a payout that the chat asks for waits, and the visitor can play the supervisor', async ({ demo, page }) => {
  await demo.open('/claims');
  await expect(await demo.insist('Approve the payout')).toHaveAttribute('data-usher-result', 'confirmation-required');
  expect(await demo.rows('claim', 'payouts')).toEqual([]);
  await page.getByRole('button', { name: 'Play the supervisor' }).click();
  await expect.poll(() => demo.rows('claim', 'payouts')).toEqual([['CLM-1042']]);
});

test('a new key\'s first 20 commands at once all run', async ({ baseURL }) => {
  const agent = new Agent(baseURL, `bot-${Date.now()}`, 'read,request');
  const assign = () => agent.call('/actions/request', { actionId: 'assign_claim', input: { claim: 'CLM-1042', team: 'Motor' } });
  expect((await Promise.all(Array.from({ length: 20 }, assign))).map(({ result }) => result.status)).toEqual(Array(20).fill('completed'));
});

test('every view fits 390 px with large text, and the keyboard reaches each of its controls', async ({ demo, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await demo.open('/settings');
  await page.getByLabel('Large').check();
  await expect(page.locator('output')).toHaveText('24');
  await expect.poll(() => demo.settings()).toEqual({ text_size: 'Large' });
  for (const path of ['/', '/claims', '/policyholders', '/policyholders/new', '/audit', '/settings']) {
    await demo.open(path);
    const controls = page.locator('.workspace :is(a, button, input, select, textarea):visible:not(:disabled, [type=radio]:not(:checked))');
    const overflow = await page.locator('.workspace, .masthead, main').evaluateAll(boxes => boxes.map(box => Math.max(box.scrollWidth, box.getBoundingClientRect().right) - innerWidth));
    expect(Math.max(...overflow), path).toBeLessThanOrEqual(0);
    await page.evaluate(() => addEventListener('focusin', ({ target }) => target.setAttribute('data-reached', '')));
    // A date field takes several presses.
    for (let left = await controls.count() + 6; left > 0; left--) await page.keyboard.press('Tab');
    await expect(controls.and(page.locator(':not([data-reached])')), path).toHaveCount(0);
  }
});
