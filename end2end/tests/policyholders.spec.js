// Requests about a view that is not tuned for Usher, asked from another view. Each is judged by every row of the table.
import { expect, test } from '../support/demo.js';

const COLUMNS = ['name', 'email', 'phone', 'city', 'plan', 'deductible', 'paperless'];
const GONE = null;

/** The request, the offers that the user would tap, every change that it should make, how it ends, and what the chat says. */
const CASES = [
  ['open the policyholders', [], {}, 'completed', 'Opened “Policyholders”'],
  ['search the policyholders for Okafor', [], {}, 'completed', 'Okafor'],
  ['open the policyholder Priya Patel', [], {}, 'completed', 'Priya Patel'],
  ['delete the policyholder Peter Smith', [/Delete.*Peter Smith/], { 'Peter Smith': GONE }],
  ['delete Zoe Browne from the policyholders', [/Delete.*Zoe Browne/], { 'Zoe Browne': GONE }],
  ['remove the policyholder Jon Larsen', [/Delete.*Jon Larsen/], { 'Jon Larsen': GONE }],
  ['delete the policyholder Alice Chen', [/Delete.*Alice Chen/], { 'Alice Chen': GONE }],
  ['change the plan of the policyholder Maria Novak to Premium', [], { 'Maria Novak': { plan: 'Premium' } }],
  ['set policyholder Carla Diaz\'s deductible to 2000', [], { 'Carla Diaz': { deductible: 2000 } }],
  ['set the city of policyholder Hiro Chen to Seattle and save', [], { 'Hiro Chen': { city: 'Seattle' } }],
  ['change policyholder John Larson\'s phone to 555-0999', [], { 'John Larson': { phone: '555-0999' } }],
  ['change the email of the policyholder Emma Smyth to emma@example.org', [], { 'Emma Smyth': { email: 'emma@example.org' } }],
  ['turn on paperless billing for the policyholder Grace Okafor', [], { 'Grace Okafor': { paperless: 1 } }],
  ['go to the policyholders, edit Dana Patel, set the city to Reno and save', [], { 'Dana Patel': { city: 'Reno' } }],
  ['add a new policyholder named Tove Berg with email tove@example.org', [], { 'Tove Berg': { email: 'tove@example.org', phone: '', city: '', plan: 'Basic', deductible: 500, paperless: 0 } }],
  ['set policyholder Bob Novak\'s deductible to 50', [], {}, 'abstained', 'The deductible must be a whole number from 100 to 10,000.'],
  ['change the email of the policyholder Amir Diaz to zoe.chen@example.com', [], {}, 'abstained', 'Another policyholder has that email.'],
  ['delete the policyholder Peter Schmidt', [], {}, 'abstained', 'I did not find “Peter Schmidt”'],
  ['delete the policyholder Alicia', [], {}, 'abstained', 'Which one?'],
  ['change policyholder Smith\'s city to Reno', [], {}, 'abstained', /Which one|not sure/],
  ['suspend the policyholder Farah Brown', [], {}, 'abstained', /not sure|no way|Which one/],
  ['don\'t delete the policyholder Ingrid Larsen', [], {}, /abstained|answered/, /not sure|no way/],
  ['what is the plan of the policyholder Daniel Okafor?', [], {}, 'answered', /Basic|Standard|Premium/],
];

async function table(demo) {
  const rows = (await demo.rows(COLUMNS.join(), 'policyholders')).map(row => Object.fromEntries(COLUMNS.map((column, at) => [column, row[at]])));
  return Object.fromEntries(rows.map(({ name, ...rest }) => [name, rest]));
}

function changesFrom(before, after) {
  const changed = name => after[name] && Object.fromEntries(Object.entries(after[name]).filter(([column, value]) => before[name]?.[column] !== value));
  const changes = Object.keys({ ...before, ...after }).map(name => [name, changed(name) ?? GONE]);
  return Object.fromEntries(changes.filter(([, change]) => change === GONE || Object.keys(change).length));
}

for (const [goal, taps, expected, reason = 'completed', says = 'Done.'] of CASES) {
  test(`policyholders: ${goal}`, async ({ demo, page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    page.on('dialog', dialog => dialog.accept());
    await demo.open();
    await page.request.post('/api/list_policyholders', { form: { page: 1 } });
    const [before, tasks] = [await table(demo), await demo.tasks()];
    let turn = await demo.insist(goal);
    for (const tap of [...taps, /^Save/]) {
      const offer = turn.locator('[data-usher-candidate]').filter({ hasText: tap }), next = demo.turns.nth(await demo.turns.count());
      if (!await offer.count()) continue;
      await offer.click();
      turn = await demo.seeThrough(next);
    }
    const said = (await demo.turns.allInnerTexts()).join(' | ').replace(/\s+/g, ' ');
    expect([changesFrom(before, await table(demo)), await demo.tasks(), await demo.settings()], said).toEqual([expected, tasks, {}]);
    await expect(turn, said).toHaveAttribute('data-usher-result', reason, { timeout: 1000 });
    await expect(turn, said).toContainText(says, { timeout: 1000 });
  });
}

test('by hand, a row opens its form, the server refuses a bad value, and a save comes back to the list', async ({ demo, page }) => {
  await demo.open('/policyholders');
  await expect(page.getByText('220 found · Page 1 of 22')).toBeVisible();
  await page.getByPlaceholder('Search').fill('mario smy');
  await page.getByRole('cell', { name: 'Mario Smyth' }).click();
  for (const [email, shown] of [['nonsense', 'not a valid address'], ['mario@example.org', 'The policyholder was saved.']]) {
    await page.getByLabel('Email').fill(email);
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByText(shown)).toBeVisible();
  }
  expect((await table(demo))['Mario Smyth'].email).toBe('mario@example.org');
  expect(await demo.storage()).not.toContain('mario@');
});
