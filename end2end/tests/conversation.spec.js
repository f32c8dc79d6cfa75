// Answers, follow-ups, undo, lessons and the chat itself, on the demo. Each is judged by the database.
import { DECISIONS, expect, test } from '../support/demo.js';

const POLICE = 'Request the police report';

test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: 'reduce' }));

/** Holds each decision until `release` is called. */
async function holdDecisions(page) {
  let release;
  const held = new Promise(done => release = done);
  await page.route(DECISIONS, route => held.then(() => route.continue()).catch(() => {}));
  return { release, wasAsked: page.waitForRequest(DECISIONS) };
}

for (const [path, question, answer] of [
  ['/', 'what is my approval limit?', '“Approval limit” is 5000'],
  ['/settings', 'are desktop alerts on?', '“Desktop alerts” is on'],
  ['/settings', 'is dark mode enabled', '“Dark theme” is off'],
  ['/settings', 'which text size am I using?', 'Medium'],
  ['/', 'how many tasks are open?', '5'],
  ['/settings', 'how many tasks are finished?', '1'],
  ['/', 'where do I change the currency?', '“Currency” is here, in Settings'],
  ['/settings', 'what does the weekly digest do?', '“Weekly digest”: '],
]) {
  test(`"${question}" is answered from the page, and changes nothing`, async ({ demo, page }) => {
    await demo.open(path);
    const [tasks, sent] = [await demo.tasks(), []];
    page.on('request', request => request.url().includes('/api/usher/') && sent.push(request.postData()));
    await expect((await demo.ask(question, 'answered')).locator('.usher-verdict')).toContainText(answer);
    await expect(page.locator('[data-usher-offered]')).toHaveCount(question.startsWith('how many') ? 0 : 1);
    expect([await demo.settings(), await demo.tasks(), sent.join().includes('5000')]).toEqual([{}, tasks, false]);
  });
}

test('an answer is never invented, and small talk gets a short reply', async ({ demo, page }) => {
  await demo.open('/settings');
  await expect(await demo.ask('what is my shoe size?', 'abstained')).toContainText('did not find the answer');
  for (const message of ['hello', 'help', 'thanks']) await demo.ask(message, 'answered');
  await expect(page.locator('[data-usher-candidate]')).toHaveCount(0);
});

test('follow-ups refer to the turn before, from another view too', async ({ demo, page }) => {
  await demo.open('/settings');
  await demo.ask('turn on the weekly digest');
  await page.getByRole('link', { name: 'Today' }).click();
  await demo.ask('turn it off again');
  await expect(await demo.ask('set the approval limit to 800')).toContainText('Set “Approval limit” to “800”');
  await demo.ask('no, make it 900');
  expect(await demo.settings()).toEqual({ weekly_digest: 'false', approval_limit: '900' });
});

test('a missing value is asked for, and the next message gives it', async ({ demo }) => {
  await demo.open();
  await expect(await demo.ask('change my job title', 'abstained')).toContainText('What should “Job title” be?');
  await demo.ask('Head of claims');
  expect(await demo.settings()).toEqual({ job_title: 'Head of claims' });
});

test('an unclear row is asked about, and "the second one" picks', async ({ demo }) => {
  await demo.open();
  for (const title of ['Phone Ann Lee', 'Phone Ann Moss']) await demo.ask(`add a task called ${title}`);
  const turn = await demo.ask('mark the Ann task as done', 'abstained');
  await expect(turn).toContainText('Which one?');
  const [before, row] = [await demo.tasks(), await turn.locator('[data-usher-candidate] small').nth(1).textContent()];
  await demo.ask('the second one');
  expect(await demo.tasks()).toEqual({ ...before, [Object.keys(before).find(title => row.includes(title))]: 'done' });
});

test('a request that can be done only in part says which', async ({ demo }) => {
  await demo.open('/settings');
  const turn = await demo.ask('turn on the dark theme and book me a flight to Rome', 'abstained');
  await expect(turn).toContainText('I did “turn on the dark theme”. I did not do “book me a flight to Rome”.');
  expect(await demo.settings()).toEqual({ dark_theme: 'true' });
});

test('a form that is filled and not saved says so, and offers its button', async ({ demo }) => {
  await demo.open();
  await expect(await demo.ask('set the task title to Ring Ann', 'abstained')).toContainText('Add task');
  await demo.ask('yes');
  expect(await demo.tasks()).toHaveProperty(['Ring Ann']);
});

test('undo restores switches, options and fields, by word or by button, after a reload too', async ({ demo, page }) => {
  await demo.open('/settings');
  const title = await page.getByRole('textbox', { name: 'Job title' }).inputValue();
  await demo.ask('turn on compact layout and make the text large');
  await demo.ask('set job title to Team lead and currency to Swiss franc');
  await demo.open('/');
  await expect(demo.turns).toHaveCount(2);
  await demo.ask('undo that');
  await demo.turns.first().getByRole('button', { name: 'Undo' }).click();
  await expect(demo.turns.nth(3)).toHaveAttribute('data-usher-result', 'completed', { timeout: 30_000 });
  expect(await demo.settings()).toEqual({ compact_layout: 'false', text_size: 'Medium', job_title: title, currency: 'US dollar' });
  await expect(page.getByRole('button', { name: 'Undo' })).toHaveCount(0);
});

test('undo leaves what was changed since, and says what cannot be undone', async ({ demo, page }) => {
  await demo.open('/settings');
  await demo.ask('set my job title to Team lead');
  await page.getByRole('textbox', { name: 'Job title' }).fill('Director');
  await page.getByRole('textbox', { name: 'Job title' }).blur();
  await expect(await demo.ask('undo', 'abstained')).toContainText('I left “Job title” alone');
  const deleting = await demo.say('delete the police report task');
  await demo.prompt.getByRole('button', { name: 'Confirm' }).click();
  await expect(deleting).toHaveAttribute('data-usher-result');
  await expect(await demo.ask('undo the last change', 'abstained')).toContainText('I cannot undo “Delete”');
  expect([await demo.settings(), POLICE in await demo.tasks()]).toEqual([{ job_title: 'Director' }, false]);
});

test('a lesson is shown once, replayed with new values from another view, and forgotten', async ({ demo, page }) => {
  await demo.open();
  await (await demo.ask('zorble Quux for the big storm', 'abstained')).getByRole('button', { name: 'Show me' }).click();
  await page.getByRole('link', { name: 'Today' }).click();
  await page.getByRole('textbox', { name: 'Task title' }).pressSequentially('Quux');
  await page.getByRole('button', { name: 'Add task' }).click();
  await page.getByRole('button', { name: 'Stop showing' }).click();
  await expect(page.getByText('I have learned “zorble … for the big storm”')).toBeVisible();

  await demo.open('/settings');
  await page.route(DECISIONS, route => route.abort());
  await demo.ask('zorble Sandbags and rope for the big storm');
  expect(await demo.tasks()).toHaveProperty(['Sandbags and rope']);
  await page.getByText('What you have taught me').click();
  await page.getByRole('button', { name: 'Forget', exact: true }).click();
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).not.toContain('zorble');
});

test('a real click in the app pauses the run, and the user can let it go on', async ({ demo, page }) => {
  await demo.open('/settings');
  const { wasAsked, release } = await holdDecisions(page);
  const turn = await demo.say('Turn on compact layout');
  await wasAsked;
  await page.getByRole('switch', { name: 'Dark theme' }).click();
  await expect(turn).toContainText('Paused');
  release();
  await turn.getByRole('button', { name: 'Go on' }).click();
  await expect(demo.turns.nth(1)).toHaveAttribute('data-usher-result', 'completed');
  expect(await demo.settings()).toEqual({ compact_layout: 'true', dark_theme: 'true' });
});

test('keys that are typed during a run stay in the chat', async ({ demo, page }) => {
  await demo.open('/settings');
  const turn = await demo.say('Set my job title to Senior adjuster and turn on the weekly digest');
  let typed = '';
  while (!await turn.getAttribute('data-usher-result')) {
    await page.keyboard.type('e ', { delay: 5 });
    typed += 'e ';
  }
  await expect(demo.box).toHaveValue(typed);
  expect(await demo.settings()).toEqual({ job_title: 'Senior adjuster', weekly_digest: 'true' });
});

test('Usher asks before it leaves a draft', async ({ demo, page }) => {
  await demo.open();
  await page.getByRole('textbox', { name: 'Task title' }).fill('Half a thought');
  const turn = await demo.say('turn on the dark theme');
  await expect(demo.prompt).toContainText('is not saved');
  await demo.prompt.getByRole('button', { name: 'Cancel' }).click();
  await expect(turn).toHaveAttribute('data-usher-result', 'denied');
  await expect(page.getByRole('textbox', { name: 'Task title' })).toHaveValue('Half a thought');
});

test('a value out of range is refused with the range', async ({ demo }) => {
  await demo.open('/settings');
  await expect(await demo.ask('set the reminder lead time to 500', 'error')).toContainText(/from \d+ to \d+/);
});

test('the transcript is gone once its user is', async ({ demo, page, context }) => {
  await demo.open('/settings');
  await demo.ask('set my job title to Beekeeper');
  await context.clearCookies();
  await demo.open('/settings');
  await expect.poll(() => demo.storage()).not.toContain('Beekeeper');
  await expect(page.locator('.usher-turn')).toHaveCount(0);
});

test('an empty chat suggests what fits the screen, and the panel shows what Usher saw', async ({ demo, page }) => {
  await demo.open();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('button', { name: /^Turn on / }).click();
  await expect(demo.turns).toHaveAttribute('data-usher-result', 'completed');
  expect(Object.values(await demo.settings())).toEqual(['true']);
  await page.getByText('What Usher sees').click();
  await expect(page.locator('.usher-dev')).toContainText(/Completed at \d+%.*controls on “Settings”/);
});

test('an empty chat starts no timer at a click, which an action would wait for', async ({ demo, page }) => {
  await demo.open();
  await page.locator('.usher-composer input').focus();
  await page.locator('.usher-suggestion').first().waitFor();
  const delays = await page.evaluate(() => {
    const delays = [], { setTimeout } = window;
    window.setTimeout = (work, ms) => (delays.push(ms), setTimeout(work, ms));
    document.querySelector('h1').click();
    return delays;
  });
  expect(delays).toEqual([]);
});

test('"it" is the open record in a command, which the user then sees', async ({ demo }) => {
  await demo.open('/claims');
  const turn = await demo.say('Assign it to the motor team');
  await expect(demo.prompt).toContainText('Assign claim');
  await demo.prompt.getByRole('button', { name: 'Confirm' }).click();
  await expect(turn).toHaveAttribute('data-usher-result', 'completed');
  await expect(await demo.ask('undo', 'abstained')).toContainText('I cannot undo');
});
