// Controls that take more than a click on a well-labelled element.
import { expect, test } from '../support/module.js';

/** What it is, the markup, a script that runs once Usher is loaded, the steps, and what `window.got` must then be. */
const CASES = [
  ['a row with a listener', '<table><tr><td>Ann Lee<td><button aria-label="Delete">×</button></table>',
    () => $('tr').addEventListener('click', () => window.got = 'row'), [['Ann Lee']], 'row'],
  ['a handler that Leptos delegates', '<div id="a">Compact</div><div>Plain text</div>',
    () => { $('#a').$$$click = () => window.got = 'tile'; document.onclick = event => event.target.$$$click?.(); }, [['Compact']], 'tile'],
  ['a menu that `:hover` displays', '<style>li ul { display: none } li:hover ul { display: block }</style><ul><li>File<ul><li><a href="#x" onclick="got = 1">Export</a></ul></ul>',
    () => {}, [['Export']], 1],
  ['actions that a script adds on hover', '<ul><li>Roadmap</li></ul>',
    () => $('li').addEventListener('mouseenter', () => $('li').insertAdjacentHTML('beforeend', '<button onclick="got = 2">Pin</button>'), { once: true }), [['Roadmap actions'], ['Pin']], 2],
  ['a context menu', '<ul><li>notes.txt</li></ul>',
    () => $('li').addEventListener('contextmenu', () => root().insertAdjacentHTML('beforeend', '<div role="menu"><button role="menuitem" onclick="got = 3">Copy</button></div>')), [['notes.txt menu'], ['Copy']], 3],
  ['a row that opens on a double click', '<table><tr><td>report.pdf</table>',
    () => $('tr').addEventListener('dblclick', () => window.got = 4), [['report.pdf']], 4],
  ['an editable cell', '<table><tr><th>Item<th>Price<tr><td>Lamp<td id="a">12</table>',
    () => $('#a').ondblclick = ({ target }) => {
      target.innerHTML = '<input aria-label="Price" onkeydown="if (event.key === \'Enter\') got = this.value">';
    }, [['Price', '15']], '15'],
  ['a custom slider', '<div role="slider" tabindex="0" aria-label="Volume" aria-valuenow="20" aria-valuemin="0" aria-valuemax="100" style="height:9px"></div>',
    () => $('div').onkeydown = ({ key, target }) => window.got = target.ariaValueNow = String(+target.ariaValueNow + (key === 'ArrowRight' ? 5 : -5)), [['Volume', '45']], '45'],
  ['a number split over boxes', '<p>Sort code</p><input maxlength="2"><input maxlength="2"><input maxlength="2">',
    () => root().oninput = () => window.got = [...root().querySelectorAll('input')].map(box => box.value).join('/'), [['Sort code', '12-34-56']], '12/34/56'],
  ['a label that is attached to nothing', '<div><label>Town</label><p>As on your bill</p><input oninput="got = this.value"></div>', () => {}, [['Town', 'Hull']], 'Hull'],
  ['a date in words', '<input type="date" aria-label="Due" oninput="got = this.value">', () => {}, [['Due', '9th of April 2031']], '2031-04-09'],
  ['a time in words', '<input type="time" aria-label="Starts" oninput="got = this.value">', () => {}, [['Starts', '12:15 am']], '00:15'],
  ['a page that has replaced `Event`', '<input aria-label="Filter" onchange="got = this.value">', () => window.Event = class {}, [['Filter', 'x']], 'x'],
];

for (const [name, html, prepare, steps, expected] of CASES) {
  test(`operates ${name}`, async ({ show, page }) => {
    await show(html);
    await page.evaluate(`void (${prepare})()`);
    for (const [label, value] of steps) await page.evaluate(([label, value]) => inspector.execute(named(label).id, value), [label, value]);
    expect(await page.evaluate(() => window.got)).toBe(expected);
  });
}

test('a field that takes its value only on Enter gets one, with the user\'s yes', async ({ show, page }) => {
  await show('<input aria-label="New tag" onkeydown="if (event.key === \'Enter\') got = this.value">');
  const asked = await page.evaluate(async () => {
    let asked = 0, turn = 0;
    const decide = ({ controls: [{ id }] }) => (turn++ ? { outcome: 'completed', probability: 1 } : { outcome: 'selected', target: id, probability: 1, fill: { span: 'red' }, harmless: [id] });
    await usher.createUsher({ root, decide, confirm: () => ++asked > 0 }).run('add the tag red');
    return asked;
  });
  expect([asked, await page.evaluate(() => window.got)]).toEqual([1, 'red']);
});

test('a class shows a state only on a link, or among buttons', async ({ show, page }) => {
  await show('<nav><a href="/a" class="active">Here</a><a href="/b">There</a></nav><p><button class="chip selected">Quick</button><button class="chip">Spicy</button></p><button>Go</button>');
  const states = await page.evaluate(() => inspector.inspect().map(({ current, pressed }) => current ?? pressed ?? null));
  expect(states).toEqual([true, null, true, false, null]);
});

test('a tooltip that `:hover` shows is no part of a name, and a row that only lights up is no control', async ({ show, page }) => {
  await show('<style>b { display: none } button:hover b { display: block } tr:hover { background: #eee }</style><button>Save<b>Ctrl+S</b></button><table><tr><td>Plain</table>');
  expect(await page.evaluate(() => inspector.inspect().map(control => control.name))).toEqual(['Save']);
});

test('the open section of an accordion names its controls, though its panel says that it is open too', async ({ show, page }) => {
  await show('<div><button aria-expanded="true"><h4>Garden</h4></button><div aria-expanded="true"><button>Pause</button></div></div>');
  expect(await page.evaluate(() => named('Pause').within)).toEqual(['Garden']);
});

test('the word after a field for numbers is its unit', async ({ show, page }) => {
  await show('<p><label for="a">Delay</label> <input id="a" type="number"> <span>seconds</span></p>');
  expect(await page.evaluate(() => named('Delay').hint)).toBe('seconds');
  await show('<label for="a">Estimate</label><input id="a"> hours <label for="b">Quota</label><input id="b" type="number"> MB');
  expect(await page.evaluate(() => [named('Estimate').hint, named('Quota').hint])).toEqual(['hours', 'MB']);
});
