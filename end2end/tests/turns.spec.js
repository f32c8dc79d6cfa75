// Messages that lean on the turn before, and requests of which only a part can be done. With the real model.
import { expect, run, test } from '../support/module.js';

const RECORDING = '<script>var saves = []; onchange = ({ target }) => saves.push(`${target.closest("tr")?.cells[0].textContent ?? target.name}=${target.type === "checkbox" ? target.checked : target.value}`)</script>';
const CREW = `<h1>Crew</h1><table><tr><th>Name<th>Base<th>Status<th>Shift<th>${[['Ines Moreau', 'Lyon', 'Approved'], ['Omar Haddad', 'Porto', 'Waiting'], ['Kira Novak', 'Graz', 'Waiting']]
  .map(([name, base, status]) => `<tr><td>${name}<td>${base}<td>${status}<td><select aria-label="Shift"><option>Early<option>Late<option>Night</select>
    <td><button onclick="saves.push('archived ${name}'); this.closest('tr').remove()">Archive</button>`).join('')}</table>${RECORDING}`;
const SETTINGS = `<h1>Settings</h1><p><label><input type="checkbox" name="sync"> Calendar sync</label><p><label>Street address <input name="street"></label>${RECORDING}`;
const saves = page => page.evaluate(() => window.saves);
const reading = async (page, question) => (await run(page, question)).remark?.detail?.reading;

test.beforeEach(({ page }) => page.goto('/'));

test('a question goes on from the row of the answer before', async ({ show, page }) => {
  await show(CREW);
  expect(await reading(page, 'what shift is Ines on?')).toEqual({ value: 'Early' });
  expect(await reading(page, 'what is her base?')).toEqual({ value: 'Lyon' });
  expect(await reading(page, 'how about Omar?')).toEqual({ value: 'Porto' });
  expect(await reading(page, 'has Kira been approved?')).toEqual({ value: 'Waiting' });
});

test('"and Kira to Night" sets the same field in her row', async ({ show, page }) => {
  await show(CREW);
  for (const goal of ['set the shift of Omar Haddad to Late', 'and Kira to Night']) expect((await run(page, goal)).reason, goal).toBe('completed');
  expect(await saves(page)).toEqual(['Omar Haddad=Late', 'Kira Novak=Night']);
});

test('a later part writes to no row that it does not name', async ({ show, page }) => {
  await show(CREW);
  expect((await run(page, 'archive Ines Moreau and turn on night alerts')).reason).toBe('abstained');
  expect(await saves(page)).toEqual(['archived Ines Moreau']);
});

test('a first part that cannot be done is not passed over as done', async ({ show, page }) => {
  await show(SETTINGS);
  expect((await run(page, 'switch on confetti and calendar sync')).reason).toBe('abstained');
});

test('the question for a value stands while the user looks for the answer', async ({ show, page }) => {
  await show(SETTINGS);
  expect((await run(page, 'change the street address')).remark.kind).toBe('needsValue');
  for (const stall of ['just a moment', 'let me look it up']) expect((await run(page, stall)).remark, stall).toEqual({ kind: 'courtesy', detail: 'notYet' });
  expect((await run(page, '12 Mill Lane')).reason).toBe('completed');
  expect(await saves(page)).toEqual(['street=12 Mill Lane']);
});

for (const [reply, value] of [['the new address is 4 Quay Road', '4 Quay Road'], ['Tern Harbour', 'Tern Harbour']]) {
  test(`the reply "${reply}" gives ${value}`, async ({ show, page }) => {
    await show(SETTINGS);
    for (const message of ['change the street address', reply]) await run(page, message);
    expect(await saves(page)).toEqual([`street=${value}`]);
  });
}

test('a record\'s own name is not entered as its field\'s value', async ({ show, page }) => {
  await show(`<h1>Docks</h1><form aria-label="Edit Anchor Quay"><label>Warden <input name="warden"></label><button>Save</button></form>${RECORDING}`);
  expect((await run(page, 'change the warden for Anchor Quay')).remark).toEqual({ kind: 'needsValue', detail: 'Warden' });
  expect(await saves(page)).toEqual([]);
});

for (const goal of ['set the street address to Mill Lane and the depth unit to feet', 'turn of calendar sync']) {
  test(`"${goal}" is not taken for done too soon`, async ({ show, page }) => {
    await show(SETTINGS.replace('name="sync"', 'name="sync" checked'));
    const { reason } = await run(page, goal);
    expect(reason === 'completed').toBe((await saves(page)).includes('sync=false'));
  });
}

test('one of two records that were named is not all of it', async ({ show, page }) => {
  await show(CREW);
  expect((await run(page, 'archive Ines and Harriet')).reason).toBe('abstained');
});

test('"the same for" opens another row\'s dialog', async ({ show, page }) => {
  await show(`<h1>Rates</h1><table><tr><th>Room<th>${['Single', 'Double', 'Family'].map(room => `<tr><td>${room}<td><button onclick="edit('${room}')">Edit</button>`).join('')}</table>
    <dialog id="box"></dialog><script>var saves = [];
    function edit(room) {
      box.innerHTML = '<h2>Edit ' + room + '</h2><form method="dialog"><label>Nightly rate <input type="number" name="rate"></label><button>Save</button></form>';
      box.onsubmit = ({ target }) => saves.push(room + '=' + target.rate.value);
      box.showModal();
    }</script>`);
  for (const goal of ['change the nightly rate for Double to 140', 'same for Family']) await run(page, goal);
  expect(await saves(page)).toEqual(['Double=140', 'Family=140']);
});

test('a view that is named for a question is its answer', async ({ show, page }) => {
  await show('<h1>Locked pages</h1><ul><li><a href="#a">Menu</a><li><a href="#b">Prices</a></ul>');
  expect(await reading(page, 'which pages are locked?')).toEqual({ place: 'Locked pages' });
});

test('tick boxes that share a name are asked about, whatever reason follows', async ({ show, page }) => {
  const boxes = ['Ben Adler', 'Ben Kaplan', 'Rosa Marin'].map(name => `<label><input type="checkbox" name="${name}" checked> ${name}</label>`);
  await show(`<h1>Lunch</h1><fieldset><legend>Who is coming?</legend>${boxes.join('')}</fieldset>${RECORDING}`);
  expect((await run(page, 'untick Ben, he is away')).remark).toEqual({ kind: 'which' });
  await run(page, 'Kaplan');
  expect(await saves(page)).toEqual(['Ben Kaplan=false']);
});

test('the question that a link opens is answered, though the rest cannot be done', async ({ show, page }) => {
  await show(`<h1>Broken lock</h1><a href="#" onclick="document.querySelector('dialog').showModal(); return false">Close this task</a>
    <dialog><h2>Close a task</h2><button onclick="saves.push('closed'); this.parentNode.close()">Yes</button><button>cancel</button></dialog>${RECORDING}`);
  expect((await run(page, 'close this task and get a locksmith out')).reason).toBe('abstained');
  expect(await saves(page)).toEqual(['closed']);
});
