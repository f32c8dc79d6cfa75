import { readFileSync } from 'node:fs';
import { expect, test } from '../support/module.js';

const reported = readFileSync(new URL('../pages/reported.jsonl', import.meta.url), 'utf8').trim().split('\n').map(line => JSON.parse(line));

for (const { id, html, lists = [], omits = [], secret = [], act, check } of reported) {
  test(`a page from a public bug report: ${id}`, async ({ show, page }) => {
    await show(html);
    const controls = await page.evaluate(() => inspector.inspect());
    expect(controls).toEqual(expect.arrayContaining(lists.map(wanted => expect.objectContaining(wanted))));
    expect(controls.filter(control => !control.disabled && omits.includes(control.name))).toEqual([]);
    expect(secret.filter(text => JSON.stringify(controls).includes(text))).toEqual([]);
    await page.evaluate(({ name, value }) => {
      const invoke = () => inspector.execute(inspector.inspect().find(control => control.name === name).id, value);
      return invoke().catch(error => error.name === 'StaleError' ? invoke() : Promise.reject(error));
    }, act);
    expect(await page.evaluate(check)).toBe(true);
  });
}

test('a click sends the events of a real one, in the same order', async ({ show, page }) => {
  const record = () => {
    globalThis.events = [];
    for (const type of ['pointerover', 'pointerenter', 'mouseover', 'mouseenter', 'pointermove', 'mousemove', 'pointerdown', 'mousedown', 'focus', 'pointerup', 'mouseup', 'click']) {
      $('button').addEventListener(type, event => events.push([type, event.constructor.name, event.button, event.buttons, event.detail].join()));
    }
  };
  await show('<div style="height:2000px"></div><button>Go</button>');
  await page.evaluate(record);
  await page.evaluate(() => inspector.execute(named('Go').id));
  const scripted = await page.evaluate(() => events);
  await show('<div style="height:2000px"></div><button>Go</button>');
  await page.evaluate(record);
  await page.getByRole('button').click();
  expect(scripted).toEqual(await page.evaluate(() => events));
});

test('a label toggles its input once, and a link inside it is not followed', async ({ show, page }) => {
  await show('<label><input type="checkbox" hidden onchange="window.changes=(window.changes??0)+1">Agree <a href="/gone">to all of the many terms</a></label>');
  await page.evaluate(() => inspector.execute(inspector.inspect()[0].id));
  expect(await page.evaluate(() => [window.changes, $('input').checked, location.pathname])).toEqual([1, true, '/fixture']);
});

const FILLS = [
  ['<input value="old">', '', ''],
  ['<input type="range" max="50">', '20', '20'],
  ['<input type="time">', '09:30', '09:30'],
  ['<input oninput="this.value=this.value.toUpperCase()">', 'ab', 'AB'],
  ['<input onchange="this.value=\'\'">', 'x', /rejected/],
  ['<select><option>a<option value="2">Second</select>', 'second', '2'],
  ['<input type="number" value="1">', 'many', /takes a whole number/],
  ['<input type="number" max="9" value="1">', '10', /at most 9/],
  ['<input type="range" max="50" value="1">', '99', /at most 50/],
  ['<input type="date">', '5/6/2031', /takes a date/],
  ['<input maxlength="3">', 'long', /at most 3 characters/],
  ['<input oninput="this.value=\'\'">', 'x', /rejected/],
  ['<input oninput="queueMicrotask(() => this.value=\'\')">', 'x', /rejected/],
  ['<input onbeforeinput="return false">', 'x', /rejected/],
  ['<input readonly>', 'x', /does not take/],
  ['<select><option>a<option>Twin<option>Twin</select>', 'Twin', /ambiguous/],
  ['<select><option>a<option disabled>Closed</select>', 'Closed', /rejected/],
];

for (const [html, value, expected] of FILLS) {
  test(`filling ${html} with "${value}"`, async ({ show, page }) => {
    await show(`<label>Field ${html}</label>`);
    const read = () => page.evaluate(() => $('input,select').value);
    const before = await read(), filled = page.evaluate(value => inspector.execute(named('Field').id, value), value);
    if (expected instanceof RegExp) await expect(filled).rejects.toThrow(expected);
    else expect(await filled).toMatchObject({ action: 'fill' });
    expect(await read()).toBe(expected instanceof RegExp ? before : expected);
  });
}

const CHANGES = {
  replaced: ['<button>Delete</button>', '$("button").replaceWith($("button").cloneNode(true))'],
  renamed: ['<button>Delete</button>', '$("button").textContent = "Delete all"'],
  'in a row that shows another record': ['<table><tr><td><b>Ada</b><td><button>Delete</button></table>', '$("b").textContent = "Bo"'],
  'in a plain row that shows another record': ['<div><b>Ada</b><button>Delete</button></div>', '$("b").textContent = "Bo"'],
  'in a row with another key': ['<div data-usher-key="1"><button>Delete</button></div>', '$("div").dataset.usherKey = 2'],
  'under the heading of another record': ['<h1>Claim 1</h1><button>Delete</button>', '$("h1").textContent = "Claim 2"'],
  'a script link under another heading': ['<h1>Ada</h1><a href="javascript:void 0">Delete</a>', '$("h1").textContent = "Bo"'],
  'in a row whose field holds another record': ['<table><tr><td><input value="Ada"><td><button>Delete</button></table>', '$("input").value = "Bo"'],
  'on another address': ['<button>Delete</button>', 'history.pushState(0, "", "?id=2")'],
  covered: ['<button>Delete</button><p style="position:fixed;inset:0;margin:0" hidden>', '$("p").hidden = false'],
};

for (const [kind, [html, change]] of Object.entries(CHANGES)) {
  test(`a handle is stale once its control is ${kind}`, async ({ show, page }) => {
    await show(html);
    const id = await page.evaluate(() => (onclick = () => window.clicked = true, named('Delete').id));
    await page.evaluate(change);
    expect(await page.evaluate(id => inspector.execute(id).catch(error => [error.name, window.clicked]), id)).toEqual(['StaleError', undefined]);
  });
}

test('a handle outlives a clock, a scroll, a new sibling and another observation', async ({ show, page }) => {
  await show('<p>12:00</p><ul><li>Ada <time>1s</time><button>Delete</button></ul><div style="height:3000px"></div>');
  expect(await page.evaluate(async () => {
    const { id } = named('Delete');
    $('p').textContent = $('time').textContent = 'later';
    $('ul').insertAdjacentHTML('afterbegin', '<li>Bo <button>Delete</button>');
    scrollTo(0, 900);
    inspector.inspect();
    onclick = event => window.row = event.target.parentNode.firstChild.data;
    await inspector.execute(id);
    return window.row;
  })).toBe('Ada ');
});
