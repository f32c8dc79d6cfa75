import { expect, test } from '../support/demo.js';
import { openHarness } from '../support/harness.js';

test.beforeEach(async ({ demo, page }) => {
  await demo.open();
  await page.route('**/elsewhere', route => route.fulfill({ body: '' }));
  await openHarness(page);
});

const region = (page, name) => page.getByRole('region', { name, exact: true });

test('the latest claim holds a view, and an outlet that unmounts hands it back with its state and context', async ({ page }) => {
  const steps = [['First claims', 'First'], ['Second is mounted', 'Second'], ['Second is mounted', 'First'], ['Second is mounted', 'Second'], ['First claims', 'Second'], ['Second is mounted', 'Home']];
  for (const [count, [toggle, holder]] of steps.entries()) {
    await page.getByLabel(toggle).click();
    await region(page, holder).getByRole('button', { name: `Home count ${count}` }).click();
  }
  await expect(page.getByRole('button', { name: /count/ })).toHaveText('Home count 6');
});

test('a view can wait to mount until its first claim, and keeps its draft between claims', async ({ page }) => {
  const draft = page.getByLabel('Lazy draft'), claim = page.getByLabel('Third claims');
  await expect(claim).toBeVisible();
  await expect(draft).toHaveCount(0);
  await claim.check();
  await draft.fill('kept');
  await claim.uncheck();
  await expect(draft).toBeHidden();
  await claim.check();
  await expect(region(page, 'Third').getByRole('textbox')).toHaveValue('kept');
});

test('a host with its own planner takes single steps', async ({ page }) => {
  await page.getByRole('button', { name: 'Step' }).click();
  await expect(page.locator('output')).toHaveText('Wrap lines');
  await expect(page.getByLabel('Wrap lines')).toBeChecked();
});

test('a host can settle by itself and confirm every write, even inside a modal dialog', async ({ demo, page }) => {
  await page.getByRole('button', { name: 'Run' }).click();
  await expect(demo.prompt).toContainText('Line numbers');
  await demo.prompt.getByRole('button', { name: 'Confirm' }).click();
  await expect(page.locator('output')).toHaveText('completed after 2 settles');
  await expect(page.getByLabel('Line numbers')).toBeChecked();
});

test('a typed action is in the frame, and Escape refuses it', async ({ demo, page }) => {
  await page.getByRole('button', { name: 'Command' }).click();
  await expect(demo.prompt.getByRole('button', { name: 'Cancel' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.locator('output')).toHaveText('Some((Export, true)) Denied');
});

test('a change of language reaches the transcript, and the cause of an error in it', async ({ demo, page }) => {
  await page.context().clearCookies();
  const turn = await demo.ask('Turn on Deutsch', 'error');
  await expect(turn).toContainText('That did not work: sign in first');
  await page.getByLabel('Deutsch').check();
  await expect(turn).toContainText('Fehler: erst anmelden');
});

test('a server that is not set up for Usher is told from one that cannot be reached', async ({ demo, page }) => {
  await page.route('**/api/usher/*', route => route.fulfill({ status: 404, body: 'Not found' }));
  await expect(await demo.ask('Turn on Deutsch', 'error')).toContainText('`ssr` feature');
  await page.route('**/api/usher/*', route => route.abort());
  await expect(await demo.ask('Turn on Deutsch', 'error')).toContainText('could not be reached');
});

test('the policy holds on a page with no GatewayLink', async ({ demo, page }) => {
  await page.getByRole('button', { name: 'Zoom in' }).evaluate(button => button.onclick = () => window.wasPressed = true);
  await expect(await demo.ask('Zoom in', 'denied')).toContainText('the policy does not let agents use this');
  expect(await page.evaluate(() => window.wasPressed)).toBeUndefined();
});

for (const [root, expected] of [['<div id="translated"><button>Inside</button></div>', ['Inside']], ['', undefined]]) {
  test(`the map reads nothing outside the root, on a route that ${root ? 'has' : 'lacks'} it`, async ({ demo, page }) => {
    await page.route('**/elsewhere', route => route.fulfill({ contentType: 'text/html', body: `<div data-usher-view><button>Private</button></div>${root}` }));
    const sent = page.waitForRequest('**/api/usher/decisions');
    await demo.say('Turn on Deutsch');
    expect((await sent).postDataJSON().controls.find(control => control.name === 'Elsewhere').behind).toEqual(expected);
  });
}

test('the launcher opens by its shortcut, and Stop and the offers can be reached over a modal', async ({ page }) => {
  await page.goto('/harness.html?launcher');
  const box = page.getByRole('textbox', { name: 'Ask Usher' });
  await page.getByRole('button', { name: 'Assistant' }).waitFor();
  await page.keyboard.press('Control+/');
  await expect(box).toBeFocused();
  await page.route('**/api/usher/decisions', route => {
    const { controls } = route.request().postDataJSON(), [opener, inner] = ['Options', 'Line numbers'].map(name => controls.find(control => control.name === name));
    const json = opener ? { outcome: 'selected', target: opener.id, probability: 1 }
      : inner.checked ? { outcome: 'completed', probability: 1, inputTokens: 7 }
      : { outcome: 'abstained', probability: 0.4, candidates: [{ target: inner.id, probability: 0.4 }], harmless: [inner.id] };
    return route.fulfill({ json });
  });
  await box.fill('number the lines');
  await box.press('Enter');
  await page.locator('dialog [data-usher-candidate]').click();
  await expect(page.getByLabel('Line numbers')).toBeChecked();
  await expect(page.locator('output')).toHaveText('Some(Completed) with 7 tokens');
  await page.keyboard.press('Control+/');
  await page.keyboard.press('Control+/');
  await expect(box).toBeFocused();
});
