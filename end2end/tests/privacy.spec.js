// What is kept in the store and in the browser, and what a page load may set off.
import { query } from '../support/demo.js';
import { expect, test } from '../support/outside.js';

test.use({ reducedMotion: 'reduce' });

const stored = ({ session }) => ['frames', 'events', 'actions'].flatMap(table => query(`SELECT body FROM usher_${table} WHERE session = ?`, session)).join();

test('no query, fragment or echo of a typed value is kept', async ({ demo, page, outside }) => {
  await demo.open('/settings?token=swordfish#access=marlin');
  await page.getByLabel('Signature').fill('Kind regards');
  await page.locator('h1').evaluate(title => title.insertAdjacentHTML('afterend',
    '<h2>Preview: Kind regards</h2><p role="status">Kind regards</p><a href="/reset?token=swordfish">Open Kind regards</a>'));
  await demo.ask('Turn on compact layout');
  expect(stored(outside)).toContain('Preview: …');
  expect(stored(outside)).not.toMatch(/swordfish|marlin|Kind regards/);
  expect(await demo.storage()).toContain('Compact layout');
  expect(await demo.storage()).not.toMatch(/swordfish|marlin|Kind regards/);
});

test('a change of query still makes a request stale', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  const { frame } = await outside.read('/frame');
  await page.evaluate(() => history.replaceState(null, '', '?customer=2'));
  expect(await outside.request('move-view', undefined, frame.id)).toMatchObject({ status: 'stale_frame' });
});

const RETURNS = { 'a page load': demo => demo.open('/settings'), 'a return to the tab': ({ page }) => page.evaluate(() => dispatchEvent(new Event('focus'))) };

for (const [occasion, comeBack] of Object.entries(RETURNS)) {
  test(`the map is gone after a sign-out and ${occasion}`, async ({ demo, context }) => {
    await demo.open('/settings');
    await demo.ask('Turn on compact layout');
    expect(await demo.storage()).toContain('usher.v1.memory');
    await context.clearCookies();
    await comeBack(demo);
    await expect.poll(() => demo.storage()).not.toContain('usher.v1.memory');
  });
}

const INTERRUPTIONS = { 'a reload': page => page.reload(), 'a typed address': page => page.goto('/settings?again') };

for (const [interruption, interrupt] of Object.entries(INTERRUPTIONS)) {
  test(`a run does not go on after ${interruption}`, async ({ demo, page }) => {
    await demo.open('/settings');
    const saving = new Promise(held => page.route('**/api/save_setting', held, { times: 1 }));
    await demo.say('Turn on compact layout and dark theme');
    await saving;
    expect(await demo.storage()).toContain('usher.v1.run');
    await interrupt(page);
    await expect.poll(() => demo.storage()).not.toContain('usher.v1.run');
    await expect(demo.turns).toHaveAttribute('data-usher-result', 'cancelled');
    await demo.ask('Turn on weekly digest');
    await expect(demo.turns).toHaveCount(2);
    expect(await demo.settings()).toEqual({ weekly_digest: 'true' });
  });
}
