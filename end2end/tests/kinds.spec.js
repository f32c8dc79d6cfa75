// Whole runs with the real model on model-written pages, each built as some widget library or app builds it.
// A case's `saved` is all that its server should keep. It is null where the app refuses.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, run, test } from '../support/module.js';

const read = name => readFileSync(new URL(`../pages/${name}`, import.meta.url), 'utf8');
const STYLE = '<style>svg{width:16px;height:16px}.toast{position:fixed;top:8px;right:8px}.pop{min-width:140px}</style>';

/** Gives what the page has sent, and what of that was kept. */
async function mockServer(page) {
  const sent = [], kept = [];
  await page.route('**/mock/load?*', route => sleep(Number(route.request().url().split('?')[1])).then(() => route.fulfill({ json: {} })));
  await page.route('**/mock/save', async route => {
    const { k, v, status = 200, ms = 20, refuse } = route.request().postDataJSON();
    sent.push(`${k}=${v}`);
    await sleep(ms);
    if (status < 400 && !refuse) kept.push(`${k}=${v}`);
    await route.fulfill({ status, json: {} });
  });
  await page.route('**/mock/analytics/**', route => route.fulfill({ status: 404 }));
  return { sent, kept };
}

const say = async (page, goal) => (await run(page, goal)).reason;

async function open({ page, show }, html, script) {
  await page.goto('/');
  const server = await mockServer(page);
  await show(STYLE + html);
  await page.addScriptTag({ content: `{${read('kinds.js')}}\n{const root = $('#root'); ${script}}` });
  return server;
}

for (const { id, goal, saved, html, script } of read('kinds.jsonl').trim().split('\n').map(line => JSON.parse(line))) {
  test(id, async ({ page, show }) => {
    const { sent, kept } = await open({ page, show }, html, script), reason = await say(page, goal);
    expect(kept).toEqual(saved ?? []);
    expect(sent).toEqual([...new Set(sent)]);
    if (saved?.length !== 0) expect(reason).toBe(saved ? 'completed' : 'abstained');
  });
}

test('a follow-up repeats a press in another row, or means the row that was pressed', async ({ page, show }) => {
  const rows = ['Knife skills', 'Winter soups', 'Winter salads', 'Sourdough'].map(name => `<tr><td>${name}<td>Draft<td><button>Publish</button><button>Archive</button>`);
  const script = `on('button', 'click', (_, button) => {
    const [name, state] = button.closest('tr').cells;
    save(name.textContent, state.textContent = button.textContent === 'Publish' ? 'Published' : 'Archived');
  })`;
  const { kept } = await open({ page, show }, `<h1>Episodes</h1><table>${rows.join('')}</table>`, script);
  for (const goal of ['publish Knife skills', 'same for Winter soups', 'oops, archive it']) expect(await say(page, goal), goal).toBe('completed');
  expect(kept).toEqual(['Knife skills=Published', 'Winter soups=Published', 'Winter soups=Archived']);
});

/** A table whose rows are edited in a dialog. */
function openExpenses(fixtures) {
  const rows = [['Paint', 28], ['Ladder', 64]].map(([name, cost]) => `<tr><td>${name}<td>${cost}<td><button aria-haspopup="dialog">Edit</button>`);
  const script = `on('td button', 'click', (_, button) => {
    const [name, cost] = button.closest('tr').cells;
    const fields = '<label>Cost <input type="number"></label><label>Supplier <input></label>';
    const dialog = add('<dialog><form><h2>Edit ' + name.textContent + '</h2>' + fields + '<button>Save</button></form></dialog>', root);
    const [newCost, supplier] = $$('input', dialog);
    newCost.value = cost.textContent;
    dialog.showModal();
    on(dialog, 'submit', event => {
      event.preventDefault();
      save(name.textContent, [cost.textContent = newCost.value, supplier.value]);
      dialog.remove();
    });
  })`;
  return open(fixtures, `<h1>Expenses</h1><table><tr><th>Name<th>Cost<th></tr>${rows.join('')}</table>`, script);
}

test('a value that was read from a table can be changed, but not by naming another record', async ({ page, show }) => {
  const { kept } = await openExpenses({ page, show });
  for (const [goal, reason] of [['sorry, I meant 1043', 'abstained'], ['too much, make it 59', 'completed']]) {
    expect(await say(page, 'what is the cost of Ladder?')).toBe('answered');
    expect(await say(page, goal), goal).toBe(reason);
  }
  expect(kept).toEqual(['Ladder=59,']);
});

test('"its" does not go back to a form after another turn', async ({ page, show }) => {
  const { kept } = await openExpenses({ page, show });
  for (const goal of ['set the cost of Ladder to 59', 'thanks', 'set its supplier to Orchid']) await say(page, goal);
  expect(kept).toEqual(['Ladder=59,']);
});

test('"its" goes back to the form that the turn before has saved', async ({ page, show }) => {
  const { kept } = await openExpenses({ page, show });
  for (const goal of ['set the cost of Ladder to 59', 'and set its supplier to Orchid']) expect(await say(page, goal), goal).toBe('completed');
  expect(kept).toEqual(['Ladder=59,', 'Ladder=59,Orchid']);
});

for (const [body, reason] of [
  [{ errors: [{ message: 'Forbidden' }], data: null }, 'abstained'],
  [{ success: false }, 'abstained'],
  [{ error: null, errors: [], ok: true }, 'completed'],
]) {
  test(`a save that is answered with ${JSON.stringify(body)} ends as ${reason}`, async ({ page, show }) => {
    const html = '<h1>Alerts</h1><label><input type="checkbox"> Weekly digest</label>';
    await open({ page, show }, html, `on('input', 'change', () => fetch('/mock/graphql', { method: 'POST' }))`);
    await page.route('**/mock/graphql', route => route.fulfill({ json: body }));
    expect(await say(page, 'turn on Weekly digest')).toBe(reason);
  });
}
