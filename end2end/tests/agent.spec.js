import { DECISIONS, expect, test } from '../support/demo.js';

const evidence = (turn, kind) => turn.locator(`[data-usher-evidence=${kind}]`);

/** Holds each decision until the test lets it through. */
async function holdDecisions(page) {
  let asked, release;
  const [wasAsked, released] = [new Promise(done => asked = done), new Promise(done => release = done)];
  await page.route(DECISIONS, async route => {
    const response = await route.fetch();
    asked();
    await released;
    await route.fulfill({ response });
  });
  return { wasAsked, release };
}

test('turns a setting on from another page, leaves it when asked again, and turns it off', async ({ demo, page }) => {
  await demo.open();
  const turn = await demo.ask('Turn on compact layout');
  await expect(evidence(turn, 'invoked')).toHaveText([/Settings/, /Compact layout/]);
  await expect(evidence(turn, 'observed')).toHaveText([/Settings is showing/, /now on/]);
  await expect(evidence(turn, 'saved')).toHaveCount(1);
  expect(await demo.settings()).toEqual({ compact_layout: 'true' });

  await demo.open('/settings');
  await expect(page.getByRole('switch', { name: 'Compact layout' })).toBeChecked();
  await expect(evidence(await demo.ask('Turn on compact layout'), 'invoked')).toHaveCount(0);
  expect(await demo.settings()).toEqual({ compact_layout: 'true' });

  await demo.ask('Turn off compact layout');
  expect(await demo.settings()).toEqual({ compact_layout: 'false' });
});

for (const goal of ['Order me a pizza', 'Do not delete the police report task', 'What happens if I delete the roof inspection?']) {
  test(`changes nothing for "${goal}"`, async ({ demo }) => {
    await demo.open();
    const tasks = await demo.tasks();
    await expect(evidence(await demo.ask(goal, 'abstained'), 'invoked')).toHaveCount(0);
    expect([await demo.settings(), await demo.tasks()]).toEqual([{}, tasks]);
  });
}

test('fills a field from the words of the request, and sends no field\'s value', async ({ demo, page }) => {
  await demo.open('/settings');
  await page.getByLabel('Phone number').fill('555 0142');
  const bodies = [];
  page.on('request', request => request.url().includes('/api/usher/') && bodies.push(request.postData()));
  await demo.ask('Set my display name to Quinn <b>');
  expect(await demo.settings()).toMatchObject({ display_name: 'Quinn <b>' });
  expect(bodies.join()).toContain('Phone number');
  expect(bodies.join()).not.toContain('555 0142');
});

test('moves the view into the chat and back with its draft, scroll and handlers', async ({ demo, page }) => {
  await demo.open('/settings');
  const signature = page.getByLabel('Signature'), outlet = page.getByRole('region', { name: 'Chat', exact: true });
  await signature.fill('Kind regards');
  const scrolled = await page.locator('main').evaluate(main => new Promise(done => setTimeout(() => done(main.scrollTop = 500), 100)));
  await page.getByRole('button', { name: 'Show in chat' }).dispatchEvent('click');
  await expect(outlet.getByLabel('Signature')).toHaveValue('Kind regards');
  await expect(signature).toBeFocused();
  // The chat is narrower, so the browser shifts the offset to keep the same content in view.
  expect(await page.locator('main').evaluate(main => main.scrollTop)).toBeGreaterThan(scrolled / 2);

  await demo.ask('Turn on dark theme');
  expect(await demo.settings()).toMatchObject({ dark_theme: 'true' });
  await demo.ask('Return to page');
  await expect(outlet).toBeHidden();
  await expect(signature).toHaveValue('Kind regards');
});

for (const [goal, heading] of [['Show this in chat', 'Today'], ['Show settings in the chat', 'Settings']]) {
  test(`"${goal}" is done once the view is there`, async ({ demo, page }) => {
    await demo.open();
    await expect(await demo.ask(goal)).toContainText('The view moved to Chat');
    await expect(page.getByRole('region', { name: 'Chat' }).getByRole('heading', { level: 1 })).toHaveText(heading);
    await expect(await demo.ask(goal)).toContainText('already');
  });
}

test('Stop ends a run that is waiting for a decision', async ({ demo, page }) => {
  await demo.open('/settings');
  const { wasAsked, release } = await holdDecisions(page);
  const turn = await demo.say('Turn on compact layout');
  await wasAsked;
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(turn).toHaveAttribute('data-usher-result', 'cancelled');
  release();
  await demo.ask('Turn on dark theme');
  expect(await demo.settings()).toEqual({ dark_theme: 'true' });
});

test('Stop closes an open confirmation', async ({ demo, page }) => {
  await demo.open();
  const turn = await demo.say('Delete the police report task');
  await expect(demo.prompt).toBeVisible();
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(turn).toHaveAttribute('data-usher-result', 'cancelled');
  await expect(demo.prompt).toBeHidden();
});

test('a target that changes while the decider thinks is stale', async ({ demo, page }) => {
  await demo.open('/settings');
  const { wasAsked, release } = await holdDecisions(page);
  const turn = await demo.say('Turn on compact layout');
  await wasAsked;
  // A real click would pause the run.
  await page.getByRole('switch', { name: 'Compact layout' }).evaluate(control => control.click());
  release();
  await expect(turn).toHaveAttribute('data-usher-result', 'stale');
  await expect.poll(() => demo.settings()).toEqual({ compact_layout: 'true' });
});

test('a deletion waits for the user, and a script cannot answer for them', async ({ demo }) => {
  await demo.open();
  const turn = await demo.say('Delete the police report task');
  await expect(demo.prompt).toContainText('Request the police report');
  await demo.prompt.getByRole('button', { name: 'Confirm' }).evaluate(button => button.click());
  await demo.prompt.getByRole('button', { name: 'Cancel' }).click();
  await expect(turn).toHaveAttribute('data-usher-result', 'denied');
  expect(await demo.tasks()).toHaveProperty(['Request the police report']);
});

test('a failed save is shown as invoked, and never as saved or done', async ({ demo, page }) => {
  await demo.open('/settings');
  await page.route('**/api/save_setting', route => route.fulfill({ status: 500, body: 'ServerError|the disk is full' }));
  const turn = await demo.ask('Turn on compact layout', 'abstained');
  await expect(evidence(turn, 'invoked')).toHaveCount(1);
  await expect(evidence(turn, 'unsaved')).toHaveCount(1);
  await expect(evidence(turn, 'saved')).toHaveCount(0);
  expect(await demo.settings()).toEqual({});
});

test('a slow save is waited for', async ({ demo, page }) => {
  await demo.open('/settings');
  await page.route('**/api/save_setting', route => setTimeout(() => route.continue(), 1500));
  await expect(evidence(await demo.ask('Turn on compact layout'), 'saved')).toHaveCount(1);
});

test('a failing decider is an error, not an abstention', async ({ demo, page }) => {
  await demo.open();
  await page.route(DECISIONS, route => route.fulfill({ status: 502, json: { code: 'decider_failed', message: 'the model failed' } }));
  await expect(await demo.ask('Turn on compact layout', 'error')).toContainText('the model failed');
});

test('runs with animation frames stopped', async ({ demo, page }) => {
  await page.addInitScript(() => window.requestAnimationFrame = () => 0);
  await demo.open();
  await demo.ask('Turn on compact layout');
  expect(await demo.settings()).toEqual({ compact_layout: 'true' });
});

test('the first request already knows what lies behind each link, streamed parts included', async ({ demo, page }) => {
  await demo.open('/settings');
  const sent = page.waitForRequest(DECISIONS);
  await demo.ask('Turn on dark theme');
  const { behind } = (await sent).postDataJSON().controls.find(control => control.name === 'Today');
  expect(behind).toEqual(expect.arrayContaining(['Task title', 'Done', 'Delete']));
  expect(behind).not.toContain('Ask Usher');
});

test('a run survives a full page load', async ({ demo, page }) => {
  await demo.open();
  // The router leaves an external link to the browser.
  await page.getByRole('link', { name: 'Settings' }).evaluate(link => link.rel = 'external');
  const loaded = page.waitForEvent('load');
  await demo.say('Turn on compact layout');
  await loaded;
  await expect(demo.turns).toHaveAttribute('data-usher-result', 'completed', { timeout: 30_000 });
  expect(await demo.settings()).toEqual({ compact_layout: 'true' });
});

test('an unsure run offers candidates; a pick is remembered for that user until it is cleared', async ({ demo, page, context }) => {
  const goal = 'flip the zorbly thing';
  const offerOnce = () => page.route(DECISIONS, route => {
    const candidates = ['Weekly digest', 'Dark theme'].map(name => ({ target: route.request().postDataJSON().controls.find(control => control.name === name).id, probability: 0.4 }));
    return route.fulfill({ json: { outcome: 'abstained', probability: 0.4, candidates } });
  }, { times: 1 });
  const picksSent = async reason => {
    const sent = page.waitForRequest(DECISIONS);
    await demo.ask(goal, reason);
    return (await sent).postDataJSON().picks ?? [];
  };
  await demo.open('/settings');
  await offerOnce();
  await demo.ask(goal, 'abstained');
  await expect(page.locator('[data-usher-offered]')).toHaveCount(2);
  await page.locator('[data-usher-candidate]', { hasText: 'Weekly digest' }).click();
  await expect(demo.turns.nth(1)).toHaveAttribute('data-usher-result', 'completed');
  await expect(page.locator('[data-usher-offered]')).toHaveCount(0);
  expect(await demo.settings()).toEqual({ weekly_digest: 'true' });

  await demo.open('/settings');
  expect(await picksSent('completed')).toHaveLength(1);
  expect(await demo.settings()).toEqual({ weekly_digest: 'false' });

  await context.clearCookies();
  await demo.open('/settings');
  await offerOnce();
  expect(await picksSent('abstained')).toEqual([]);

  await page.locator('[data-usher-candidate]', { hasText: 'Weekly digest' }).click();
  await page.getByRole('button', { name: 'Forget my picks' }).click();
  await expect(page.getByRole('button', { name: 'Forget my picks' })).toBeHidden();
  await offerOnce();
  expect(await picksSent('abstained')).toEqual([]);
});

test('a finished run replays with no model, and stops where it no longer fits', async ({ demo, page }) => {
  await demo.open();
  const turn = await demo.ask('Turn on compact layout');
  await page.route(DECISIONS, route => route.abort());
  await turn.getByRole('button', { name: 'Replay' }).click();
  await expect(turn).toContainText('stopped at step 2');
  await page.getByRole('switch', { name: 'Compact layout' }).click();
  await page.getByRole('link', { name: 'Today' }).click();
  await turn.getByRole('button', { name: 'Replay' }).click();
  await expect(turn).toContainText('Replayed every step');
  expect(await demo.settings()).toEqual({ compact_layout: 'true' });
});

test('the plain HTML example works against the endpoint', async ({ demo, page }) => {
  await demo.open();
  await page.goto('/usher/example.html');
  await demo.box.fill('Hide finished books');
  await demo.box.press('Enter');
  await expect(page.getByRole('status')).toHaveText('completed');
  await expect(page.getByRole('checkbox')).toBeChecked();
});
