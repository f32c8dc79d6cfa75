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
