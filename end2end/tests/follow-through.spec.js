// Conversations with the real model, on small pages that have forms, dialogs, menus and tables as other apps build them.
import { expect, test } from '../support/module.js';

/** Gives how the last of the messages ended. */
const say = (page, ...messages) => page.evaluate(async messages => {
  window.asked ??= [];
  const confirm = control => window.asked.push(control.name) > 0;
  window.agent ??= usher.createUsher({ root, decide: usher.createHttpDecider('/api/usher/decisions'), confirm });
  let result;
  for (const message of messages) result = await window.agent.run(message);
  return { reason: result.reason, kind: result.remark?.kind, detail: result.remark?.detail, offers: result.candidates.map(offer => offer.name) };
}, messages);

const saves = page => page.evaluate(() => window.saves ?? []);
const SUBMIT = 'event.preventDefault(); (window.saves ??= []).push(Object.fromEntries(new FormData(this)));';
const PROFILE = (after = '') => `<h1>Profile</h1><form onsubmit="${SUBMIT} ${after}">
  <label>Nickname <input name="nickname" value="Al"></label><label>City <input name="city" value="Oslo"></label>
  <button style="position: fixed; bottom: 4px">Save</button></form>`;

test.beforeEach(({ page }) => page.goto('/'));

test('a change is saved, and so is its correction once a toast has left the button', async ({ show, page }) => {
  await show(`${PROFILE('toast.hidden = false; setTimeout(() => toast.hidden = true, 2000)')}
    <p id="toast" hidden style="position: fixed; inset: auto 0 0; margin: 0; height: 60px; background: white">Saved</p>`);
  expect((await say(page, 'set the city to Bergen', 'oh, I got that wrong, we moved to Tromso')).reason).toBe('completed');
  expect((await saves(page)).map(saved => saved.city)).toEqual(['Bergen', 'Tromso']);
});

for (const goal of ['type Bergen into the city field', 'set the city to Bergen but do not save it yet']) {
  test(`"${goal}" saves nothing`, async ({ show, page }) => {
    await show(PROFILE());
    expect((await say(page, goal)).reason).toBe('abstained');
    expect([await saves(page), await page.getByLabel('City').inputValue()]).toEqual([[], 'Bergen']);
  });
}

test('a form that holds what the user has half typed is not saved for them', async ({ show, page }) => {
  await show(PROFILE());
  await page.getByLabel('Nickname').pressSequentially('x');
  expect(await say(page, 'set the city to Bergen')).toMatchObject({ kind: 'unsaved', offers: ['Save'] });
  expect(await saves(page)).toEqual([]);
});

test('the part that can be done is saved, and the other is named', async ({ show, page }) => {
  await show(PROFILE());
  const { kind, detail } = await say(page, 'set the city to Bergen and order me a taxi');
  expect([kind, detail.left, await saves(page)]).toEqual(['partial', 'order me a taxi', [{ nickname: 'Al', city: 'Bergen' }]]);
});

test('a value is asked for in other words, and is taken out of its sentence', async ({ show, page }) => {
  await show(PROFILE());
  expect(await say(page, 'I could do with a nicer nickname')).toMatchObject({ kind: 'needsValue', detail: 'Nickname' });
  await say(page, 'Captain Al would be great');
  expect(await saves(page)).toEqual([{ nickname: 'Captain Al', city: 'Oslo' }]);
});

test('a correction after a request that failed does not change the field before it', async ({ show, page }) => {
  await show(PROFILE());
  await say(page, 'set the city to Bergen', 'book a table for Ann', 'sorry, I meant Anna');
  expect((await saves(page)).map(saved => saved.city)).toEqual(['Bergen']);
});

const BEHIND_A_MENU = `<h1>Downloads</h1><a href="#" onclick="event.preventDefault(); menu.hidden = !menu.hidden">Kim</a>
  <ul id="menu" hidden><li><a href="#" onclick="event.preventDefault(); menu.hidden = true; box.showModal()">Settings</a></li></ul>
  <a href="#queue">Queue</a><button>Pause</button>
  <dialog id="box" aria-label="Settings"><form onsubmit="${SUBMIT} box.close()">
    <label>Upload limit <input type="number" name="up" value="10"></label><label>Download limit <input type="number" name="down" value="20"></label>
    <button>Save</button></form></dialog>`;

test('a setting is found behind a menu that does not say it is one', async ({ show, page }) => {
  await show(BEHIND_A_MENU);
  expect((await say(page, 'set the upload limit to 50')).reason).toBe('completed');
  expect(await saves(page)).toEqual([{ up: '50', down: '20' }]);
});

test('"the same for" and an undo open the dialog again that the user had opened by hand', async ({ show, page }) => {
  await show(BEHIND_A_MENU);
  for (const name of ['Kim', 'Settings']) await page.getByRole('link', { name }).click();
  expect((await say(page, 'set the upload limit to 50', 'do the same for download', 'hmm, take that last one back')).reason).toBe('completed');
  expect(await saves(page)).toEqual([{ up: '50', down: '20' }, { up: '50', down: '50' }, { up: '50', down: '20' }]);
});

test('of two fields that the words fit alike, the user picks one', async ({ show, page }) => {
  await show(BEHIND_A_MENU);
  await page.evaluate(() => $('dialog').showModal());
  expect(await say(page, 'set the limit to 50')).toMatchObject({ kind: 'which', offers: ['Upload limit', 'Download limit'] });
  await say(page, 'download');
  expect(await saves(page)).toEqual([{ up: '10', down: '50' }]);
});

test('an option is found past the end of what a request holds', async ({ show, page }) => {
  const options = [...Array(400).keys()].map(at => `<option>Zone ${at}</option>`).join('');
  await show(`<label>Time zone <select>${options}<option>Europe/Lisbon</option></select></label>`);
  await say(page, 'set the time zone to Europe/Lisbon');
  await expect(page.getByRole('combobox')).toHaveValue('Europe/Lisbon');
});

const members = remove => `<h1>Members</h1><ul>${['Ann Lee', 'Ann Moss', 'Ann Okafor', 'Ann Price', 'Bob Ray']
  .map(name => `<li><span>${name}</span> <button onclick="${remove}">Remove</button></li>`).join('')}</ul>`;
const left = page => page.locator('li span').allTextContents();

test('"which one?" is answered with a row that was not offered, and no other row is touched', async ({ show, page }) => {
  await show(members('this.parentNode.remove()'));
  expect((await say(page, 'remove Ann')).kind).toBe('which');
  expect((await say(page, 'Price')).reason).toBe('completed');
  expect(await left(page)).toEqual(['Ann Lee', 'Ann Moss', 'Ann Okafor', 'Bob Ray']);
});

test('the app\'s own question is put to the user, though its dialog has no role', async ({ show, page }) => {
  await show(`${members('window.row = this.parentNode; ask.hidden = false')}
    <div id="ask" hidden style="position: fixed; inset: 0; background: white">Really? <button onclick="row.remove(); ask.hidden = true">Yes</button> <button>No</button></div>`);
  expect((await say(page, 'remove Bob Ray')).reason).toBe('completed');
  expect([await page.evaluate(() => window.asked), (await left(page)).length]).toEqual([['Remove', 'Yes'], 4]);
});

test('questions are answered from a table, a heading and the text under a field', async ({ show, page }) => {
  await show(`<h1>Invoices</h1><table><tr><th>Client<th>Due date<th>Amount<th></tr>
    <tr><td>Kestrel<td>2 May<td>120.00<td><a href="#a">Edit</a><tr><td>Juniper<td>9 May<td>75.50<td><a href="#b">Edit</a></table>
    <h2>Reminders (7)</h2><label>Grace period <input></label><p>Days that pass before a fee is added.</p>`);
  for (const [question, reading] of [
    ['how much is the Kestrel invoice?', { value: '120.00' }],
    ['and Juniper?', { value: '75.50' }],
    ['when is Juniper due?', { value: '9 May' }],
    ['how many invoices have we got so far', { count: 2 }],
    ['how many reminders are there?', { count: 7 }],
    ['I never understood the grace period. What is it for?', { meaning: 'Days that pass before a fee is added.' }],
  ]) expect((await say(page, question)).detail?.reading, question).toEqual(reading);
  expect((await say(page, 'how much is the Mosaic invoice?')).kind).toBe('noAnswer');
  expect((await say(page, 'how much is the Junipero invoice?')).kind).toBe('noAnswer');
});
