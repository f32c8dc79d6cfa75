// The widgets of well-known libraries, operated by the embedded model.
import { createRequire } from 'node:module';
import { expect, test } from '../support/module.js';

const modules = createRequire(import.meta.url).resolve('jquery/package.json').replace(/jquery.package\.json$/, '');
const JQUERY = 'jquery/dist/jquery.js', SELECT2 = [JQUERY, 'select2/dist/js/select2.js', 'select2/dist/css/select2.css'];
const CODEMIRROR = ['codemirror/lib/codemirror.js', 'codemirror/lib/codemirror.css'];
const list = (options, attributes = '') => `<label for="field">Country</label><select id="field" style="width:20em" ${attributes}>${options}</select>`;
const COUNTRIES = '<option>Denmark<option>Finland<option>Norway<option>Sweden';
const AREA = '<label for="field">Query</label><textarea id="field">old text</textarea>', BOX = '<p>Query</p><div id="field" style="height:6em">old text</div>';

const searchingRemotely = () => {
  const found = ({ data: { q } }) => ['North Macedonia', 'Norway'].filter(name => name.includes(q)).map(text => ({ id: text, text }));
  window.jQuery('#field').select2({ minimumInputLength: 1, ajax: { delay: 400, transport: (query, answer) => answer({ results: found(query) }) } });
};

async function open({ page, show }, html, files, prepare) {
  await page.goto('/');
  await show(`<h1>Profile</h1><div><label>Name <input></label></div><div>${html}</div>`);
  await page.route('**/modules/**', route => route.fulfill({ path: modules + route.request().url().split('/modules/')[1] }));
  for (const file of files) await page[file.endsWith('.css') ? 'addStyleTag' : 'addScriptTag']({ path: modules + file });
  await page.evaluate(`(async () => { window.widget = await (${prepare})(); })()`);
}

const ask = (page, goal) => page.evaluate(async goal => {
  const decide = usher.createHttpDecider('/api/usher/decisions');
  return (await usher.createUsher({ root, decide, confirm: () => true }).run(goal)).reason;
}, goal);

const LISTS = [
  ['Select2', list(COUNTRIES), SELECT2, () => window.jQuery('#field').select2()],
  ['Select2 with several choices', list(COUNTRIES, 'multiple'), SELECT2, () => window.jQuery('#field').select2()],
  ['Select2 with a remote search', list(''), SELECT2, searchingRemotely],
  ['Chosen', list(COUNTRIES), [JQUERY, 'chosen-js/chosen.jquery.js', 'chosen-js/chosen.css'], () => window.jQuery('#field').chosen()],
  ['Tom Select', list(COUNTRIES), ['tom-select/dist/js/tom-select.complete.js', 'tom-select/dist/css/tom-select.css'], () => new window.TomSelect('#field')],
];

for (const [name, html, files, prepare] of LISTS) {
  test(`picks an option of ${name}`, async ({ page, show }) => {
    await open({ page, show }, html, files, prepare);
    expect(await ask(page, 'set the country to Norway')).toBe('completed');
    await expect(page.locator('#field')).toHaveValue('Norway');
    await expect(page.getByLabel('Name')).toHaveValue('');
  });
}

test('a search that finds no option has chosen nothing', async ({ page, show }) => {
  await open({ page, show }, list(''), SELECT2, searchingRemotely);
  expect(await ask(page, 'set the country to Peru')).toBe('abstained');
});

const MONACO = ['monaco-editor/min/vs/loader.js'], EMPTY_BOX = '<p>Query</p><div id="field" style="height:6em"></div>';
const monacoWith = options => `async () => {
  require.config({ paths: { vs: '/modules/monaco-editor/min/vs' } });
  await new Promise(loaded => require(['vs/editor/editor.main'], loaded));
  return monaco.editor.create($('#field'), { value: 'old text', ...${JSON.stringify(options)} });
}`;

const EDITORS = [
  ['Monaco', EMPTY_BOX, MONACO, monacoWith({})],
  ['Monaco with a text area', EMPTY_BOX, MONACO, monacoWith({ editContext: false })],
  ['CodeMirror', AREA, CODEMIRROR, () => window.CodeMirror.fromTextArea($('#field'))],
  ['Ace', BOX, ['ace-builds/src/ace.js'], () => window.ace.edit('field')],
  ['Quill', BOX, ['quill/dist/quill.js', 'quill/dist/quill.snow.css'], () => new window.Quill('#field', { theme: 'snow' })],
];

for (const [name, html, files, prepare] of EDITORS) {
  test(`writes in ${name}, whose text is in no name`, async ({ page, show }) => {
    await open({ page, show }, html, files, prepare);
    await expect(page.getByText('old text').last()).toBeVisible();
    expect(await page.evaluate(() => JSON.stringify(inspector.inspect()))).not.toContain('old text');
    expect(await ask(page, 'set the query to "count(rows)"')).toBe('completed');
    expect(await page.evaluate(() => window.widget.getValue?.() ?? window.widget.getText().trim())).toBe('count(rows)');
  });
}

test('an editor that is read-only refuses a text', async ({ page, show }) => {
  await open({ page, show }, AREA, CODEMIRROR, () => window.CodeMirror.fromTextArea($('#field'), { readOnly: true }));
  await expect(page.evaluate(() => inspector.execute(named('Query').id, 'new text'))).rejects.toThrow();
  expect(await page.evaluate(() => window.widget.getValue())).toBe('old text');
});

test('typing in Monaco keeps the lines that are out of view, and a read-only one refuses', async ({ page, show }) => {
  const value = 'a line\n'.repeat(50);
  await open({ page, show }, EMPTY_BOX, MONACO, monacoWith({ value }));
  const type = text => page.evaluate(async text => {
    const runtime = usher.createRuntime({ root });
    return (await runtime.type(runtime.inspect().nodes.findLast(node => node.role === 'textbox').id, text)).status;
  }, text);
  expect(await type('the end')).toBe('completed');
  await page.evaluate(() => window.widget.updateOptions({ readOnly: true }));
  expect(await type('more')).toBe('failed');
  expect(await page.evaluate(() => window.widget.getValue())).toBe(`${value}the end`);
  await page.evaluate(() => {
    window.widget.updateOptions({ readOnly: false });
    window.widget.setValue('');
  });
  await expect(page.getByText('a line')).toHaveCount(0);
  expect(await type('a start')).toBe('completed');
  expect(await page.evaluate(() => window.widget.getValue())).toBe('a start');
});

const DATE = '<label for="field">Due date</label><input id="field" readonly>';
const FLATPICKR = ['flatpickr/dist/flatpickr.js', 'flatpickr/dist/flatpickr.css'];
const JQUERY_UI = [JQUERY, 'jquery-ui/dist/jquery-ui.js', 'jquery-ui/dist/themes/base/jquery-ui.css'];

const CALENDARS = [
  ['flatpickr', FLATPICKR, () => window.flatpickr('#field', { showMonths: 2, dateFormat: 'F j, Y' }), 'April 9, 2031'],
  ['jQuery UI', JQUERY_UI, () => window.jQuery('#field').datepicker({ showOtherMonths: true }), '04/09/2031'],
  ['Pikaday', ['pikaday/pikaday.js', 'pikaday/css/pikaday.css'], () => new window.Pikaday({ field: $('#field'), ariaLabel: 'Due date' }), 'Wed Apr 09 2031'],
];

for (const [name, files, prepare, shown] of CALENDARS) {
  test(`picks a day from the calendar of ${name}`, async ({ page, show }) => {
    await open({ page, show }, DATE, files, prepare);
    expect(await ask(page, 'set the due date to 9 April 2031')).toBe('completed');
    await expect(page.locator('#field')).toHaveValue(shown);
  });
}

const fillDate = (page, date) => page.evaluate(date => inspector.execute(named('Due date').id, date), date);

test('a day that a calendar does not offer, or that may be either of two, leaves the old date', async ({ page, show }) => {
  await open({ page, show }, DATE, FLATPICKR, () => window.flatpickr('#field', { defaultDate: '2031-03-09', maxDate: '2031-04-05' }));
  for (const [date, cause] of [['9 April 2031', /does not offer/], ['9 June 2031', /does not offer/], ['2/3/2031', /a date such as/]]) {
    await expect(fillDate(page, date)).rejects.toThrow(cause);
    await expect(page.locator('#field')).toHaveValue('2031-03-09');
  }
});

test('a date that only has the same numbers, and a range, are left as they are', async ({ page, show }) => {
  await open({ page, show }, DATE, FLATPICKR, () => window.flatpickr('#field', { dateFormat: 'm/d/Y', defaultDate: '04/09/2031', disable: ['09/04/2031'] }));
  await expect(fillDate(page, '4 September 2031')).rejects.toThrow(/does not offer/);
  await open({ page, show }, DATE, FLATPICKR, () => window.flatpickr('#field', { mode: 'range', defaultDate: ['2031-04-01', '2031-04-05'] }));
  await expect(fillDate(page, '9 April 2031')).rejects.toThrow(/range/);
  await expect(page.locator('#field')).toHaveValue('2031-04-01 to 2031-04-05');
});

test('the day is picked in the right month, and in no other calendar of the page', async ({ page, show }) => {
  const html = `<div style="text-align:right">${DATE}</div><div id="other"></div>`;
  await open({ page, show }, html, FLATPICKR, () => {
    window.flatpickr('#field', { showMonths: 2 });
    return window.flatpickr('#other', { inline: true });
  });
  await fillDate(page, '9 April 2031');
  await expect(page.locator('#field')).toHaveValue('2031-04-09');
  expect(await page.evaluate(() => window.widget.selectedDates)).toEqual([]);
});

test('a read-only date with no calendar is no field to fill', async ({ page, show }) => {
  await show(DATE);
  expect(await page.evaluate(() => named('Due date').editable)).toBe(false);
});
