// Questions in other words than the page's, with the real model.
import { expect, run, test } from '../support/module.js';

const TICKET = '<h1>Leaking tap</h1><dl><dt>Status<dd>Waiting<dt>Assignee<dd>Ines Moreau<dt>Due date<dd>4 March</dl><p>Priya: call me</p><button>Close</button>';
const INVOICES = `<h1>Invoices</h1><table><tr><th>Job<th>Supplier<th>Total
  <tr><td>Roofing<td>Alder<td>4,100<tr><td>Wiring<td>Birch<td>860</table><button>Export</button>`;

async function ask(page, question) {
  const { remark } = await run(page, question);
  return remark.kind === 'answer' ? `${remark.detail.label}: ${remark.detail.reading.value}` : remark.kind;
}

test.beforeEach(({ page }) => page.goto('/'));

test('a question is answered from the caption that it means, and only captions leave the browser', async ({ page, show }) => {
  const sent = [];
  page.on('request', request => request.url().endsWith('/decisions') && sent.push(request.postData()));
  await show(TICKET);
  expect(await ask(page, 'who is looking after this?')).toBe('Assignee: Ines Moreau');
  expect(await ask(page, 'who is looking after Broken Window?')).toBe('noAnswer');
  expect(sent.join()).toContain('Assignee');
  expect(sent.join()).not.toMatch(/Moreau|Waiting|March|Priya/);
});

test('a table answers only for a row that is named, or that the last answer was from', async ({ page, show }) => {
  await show(INVOICES);
  expect(await ask(page, 'which company did the wiring?')).toBe('Supplier: Birch');
  expect(await ask(page, 'how much was it?')).toBe('Total: 860');
  expect(await ask(page, 'which company did the plumbing?')).toBe('noAnswer');
});

test('a verb before a row\'s name is no part of it, and an adjective is', async ({ page, show }) => {
  await show('<h1>Meals</h1><table><tr><th>Dish<th>Chef<th>Price<tr><td>Fresh salmon<td>Ines Moreau<td>14<tr><td>Leek soup<td>Omar Haddad<td>6</table><button>Export</button>');
  expect(await ask(page, 'who cooked leek soup?')).toBe('Chef: Omar Haddad');
  expect(await ask(page, 'who cooked smoked salmon?')).toBe('noAnswer');
});
