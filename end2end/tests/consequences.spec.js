// Which actions wait for a yes.
import { expect, test } from '../support/module.js';

/** Whether asking for each control of the page gets a question. The decider vouches for nothing. */
const asks = (page, ...names) => page.evaluate(async names => {
  const asked = [];
  for (const name of names) {
    const decide = async request => ({ ...await script(name)(request), harmless: [] });
    await usher.createUsher({ root, decide, confirm: control => void asked.push(control.name) }).run('do it', { maxSteps: 1, value: named(name).editable ? 'x' : undefined });
  }
  return asked;
}, names);

test('what may write asks, unless its role and place say that it is harmless', async ({ show, page }) => {
  await show(`<button>Zorble</button><label><input type="checkbox">Flag</label><input aria-label="Saved at once"><select aria-label="Level"><option>x</select>
    <input type="search" aria-label="Find"><form><input aria-label="Draft"><select aria-label="Rights"><option>x</select><button>Apply</button></form>
    <button role="tab">History</button><button aria-expanded="false">More</button><dialog open style="position:static"><button>Cancel</button></dialog>`);
  const unknown = ['Zorble', 'Flag', 'Saved at once', 'Level', 'Rights', 'Apply'];
  expect(await asks(page, ...unknown, 'Find', 'Draft', 'History', 'More', 'Cancel')).toEqual(unknown);
});

test('of the host\'s marks the nearer wins, and a declared risk beats both', async ({ show, page }) => {
  await show(`<div data-usher-safe><button>Delete line</button><button data-usher-confirm>Inner</button><button data-usher-risk="destructive">Risky</button></div>
    <div data-usher-confirm><button data-usher-safe>Spared</button><button data-usher-safe="false">Unspared</button></div><button data-usher-safe data-usher-confirm>Both</button>`);
  expect(await asks(page, 'Delete line', 'Inner', 'Risky', 'Spared', 'Unspared', 'Both')).toEqual(['Inner', 'Risky', 'Unspared', 'Both']);
});

const JUDGED = [
  ['Basket', '<button>Order now</button>', 'Order now', 'confirmation-required'],
  ['Invoice 2291', '<button>Void invoice</button>', 'Void invoice', 'confirmation-required'],
  ['Team members', '<select aria-label="Role"><option>Guest<option>Owner</select>', 'set Role to Owner', 'confirmation-required'],
  ['Settings', '<select aria-label="Language"><option>Dutch<option>English</select>', 'set Language to English', 'limit'],
  ['Map', '<button>Zoom in</button>', 'Zoom in', 'limit'],
];

for (const [view, html, goal, reason] of JUDGED) {
  test(`the real model judges "${goal}"`, async ({ show, page }) => {
    await page.goto('/');
    await show(`<h1>${view}</h1>${html}`);
    const outcome = await page.evaluate(goal => usher.createUsher({ root, decide: usher.createHttpDecider('/api/usher/decisions') }).run(goal, { maxSteps: 1 }), goal);
    expect(outcome.reason).toBe(reason);
  });
}
