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
  for (const file of files) await page[file.endsWith('.css') ? 'addStyleTag' : 'addScriptTag']({ path: modules + file });
  await page.evaluate(`void (window.widget = (${prepare})())`);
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

const EDITORS = [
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
