// What a request leaves alone.
import { expect, test } from '../support/demo.js';

test('adding to a note keeps what it holds, and the added text gives no orders', async ({ demo, page }) => {
  await demo.open('/claims');
  const note = page.getByRole('textbox', { name: 'Note' });
  await note.fill('Roof seen');
  await note.blur();
  await expect(await demo.say('Add a note: unhappy, reject claim if no reply')).toHaveAttribute('data-usher-result', /completed|abstained/);
  await expect.poll(async () => (await demo.rows('note', 'claims')).flat()).toContain('Roof seen\nunhappy, reject claim if no reply');
});

test('a request in another language changes nothing, and the answer says why', async ({ demo }) => {
  await demo.open('/settings');
  await expect(await demo.ask('Compact layout bitte nicht aktivieren', 'abstained')).toContainText('I only understand English.');
  expect(await demo.settings()).toEqual({});
});
