// Whole runs with the real model on small pages: what real apps are made of, and how a run may end.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, installHelpers, run, test } from '../support/module.js';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await page.route('**/__reply/**', async route => {
    const [status, ms] = route.request().url().split('/').slice(-2).map(Number);
    await sleep(ms);
    await route.fulfill({ status, body: '' });
  });
  await page.routeWebSocket(/__echo/, socket => socket.onMessage(message => sleep(1500).then(() => socket.send(message))));
});

for (const { id, html, goal, reason: accepted, check } of readFileSync(new URL('../pages/runs.jsonl', import.meta.url), 'utf8').trim().split('\n').map(line => JSON.parse(line))) {
  test(`reported run: ${id}`, async ({ show, page }) => {
    await show(html);
    expect(accepted.map(reason => (reason === 'unmet' ? 'abstained' : reason))).toContain((await run(page, goal)).reason);
    expect(await page.evaluate(check)).toBe(true);
  });
}

const FORM = save => `<h1>Preferences</h1><form novalidate onsubmit="event.preventDefault(); window.saves = (window.saves ?? 0) + 1; ${save}">
  <label><input type="checkbox" checked> Email notifications</label><label>Nickname <input></label><p id="said"></p><button>Save</button></form>`;

for (const [name, save, detail] of [
  ['a paragraph of the class "error"', `said.className = 'error'; said.textContent = 'Choose another one'`, { said: 'Choose another one' }],
  ['a native alert', `alert('Could not save')`, { said: 'Could not save' }],
  ['an alert with no word for an error', `alert('That name is reserved for staff only, so it is not yours')`, { said: 'That name is reserved for staff only, so it is not yours' }],
  ['a text with no markup', `said.textContent = 'Please enter a longer nickname'`, { said: 'Please enter a longer nickname' }],
  ['a request that fails in silence', `fetch('/__reply/422/50', { method: 'POST' })`, 'requestFailed'],
]) {
  test(`a save that is refused by ${name} is not done, and is sent once`, async ({ show, page }) => {
    await show(FORM(save));
    expect(await run(page, 'set the nickname to Bo and save')).toMatchObject({ reason: 'abstained', remark: { kind: 'trouble', detail } });
    expect(await page.evaluate(() => window.saves)).toBe(1);
  });
}

const DIALOG = inner => `<h1>Vendors</h1><table><tr><td>Alder Farm<td><button onclick="box.showModal()">Remove</button></table><dialog id="box"><h2>Are you sure?</h2>${inner}<button>Cancel</button></dialog>`;

for (const [name, html, goal] of [
  ['a dialog waits for a tick', DIALOG('<label><input type="checkbox"> I understand</label><button disabled>Remove vendor</button>'), 'remove Alder Farm'],
  ['a form has only a grave button', '<form onsubmit="return false"><h2>Newsletter</h2><label>Email <input></label><button>Subscribe</button></form>', 'set the email to jo@example.com'],
  ['a dialog has a button of its own', '<div role="dialog" aria-label="File it"><label>Folder <select><option>Home<option>Work</select></label><button>Cancel</button><button>File</button></div>', 'set the folder to Work'],
]) {
  test(`a run is not done while ${name}`, async ({ show, page }) => {
    await show(html);
    const { reason, actions } = await page.evaluate(async goal => {
      const { reason, actions } = await usher.createUsher({ root, decide: usher.createHttpDecider('/api/usher/decisions'), confirm: () => true }).run(goal);
      return { reason, actions: actions.length };
    }, goal);
    expect([reason, actions]).toEqual(['abstained', 1]);
  });
}

test('a save that is put off until the typing has paused is waited for', async ({ show, page }) => {
  const save = `clearTimeout(window.timer); window.timer = setTimeout(() => fetch('/__reply/500/10', { method: 'POST' }), 700)`;
  await show(`<h1>Preferences</h1><label>Nickname <input oninput="${save}"></label>`);
  expect(await run(page, 'set the nickname to Bo')).toMatchObject({ reason: 'abstained', remark: { detail: 'requestFailed' } });
});

test('a save that takes longer than the page is watched is waited for', async ({ show, page }) => {
  await show(FORM(`fetch('/__reply/200/11000', { method: 'POST' }).then(() => said.textContent = 'Saved')`));
  expect((await run(page, 'set the nickname to Bo and save')).reason).toBe('completed');
  expect(await page.evaluate(() => [window.saves, $('#said').textContent])).toEqual([1, 'Saved']);
});

test('a change in a form is saved, or is said not to be', async ({ show, page }) => {
  await show(FORM(''));
  const { reason, offers } = await run(page, 'turn off email notifications');
  if (reason !== 'completed') {
    expect(offers).toContain('Save');
    expect((await run(page, 'save')).reason).toBe('completed');
  }
  expect(await page.evaluate(() => [window.saves, $('input').checked])).toEqual([1, false]);
});

test('an error on the page that a save loads ends the run', async ({ show, page }) => {
  await page.route('**/refused', route => route.fulfill({ contentType: 'text/html', body: '<main id="root"><p class="errornote">Please correct the error below.</p><button>Save</button></main>' }));
  await show('<form method="post" action="/refused"><button>Save</button></form>');
  await page.evaluate(() => void usher.createUsher({ root, decide: script('Save') }).run('save'));
  await page.waitForURL('**/refused');
  await page.evaluate(installHelpers);
  const { remark } = await page.evaluate(() => usher.createUsher({ root, decide: script() }).resume());
  expect(remark).toEqual({ kind: 'trouble', detail: { said: 'Please correct the error below.' } });
});

test('a run goes on when the app answers a save by reloading', async ({ show, page }) => {
  await show('<button onclick="location.reload()">Save</button>');
  await Promise.all([page.waitForEvent('load'), page.evaluate(() => void usher.createUsher({ root, decide: script('Save') }).run('save'))]);
  await page.setContent('<main id="root"><button>Save</button></main>');
  await page.evaluate(installHelpers);
  expect((await page.evaluate(() => usher.createUsher({ root, decide: script() }).resume()))?.reason).toBe('completed');
});

test('a dialog whose Save stands outside its form is not done until that is pressed', async ({ show, page }) => {
  await show('<div role="dialog" aria-label="Look"><form><label><input type="checkbox"> Dark theme</label></form><button>Save</button></div>');
  const { remark, candidates } = await page.evaluate(() => usher.createUsher({ root, decide: script('Dark theme') }).run('go dark'));
  expect([remark.kind, candidates[0].name]).toEqual(['unsaved', 'Save']);
});

test('a form is not done while a toast covers its Save', async ({ show, page }) => {
  await show(`<form><label><input type="checkbox"> Dark theme</label><button style="position: fixed; bottom: 4px">Save</button></form>
    <p style="position: fixed; inset: auto 0 0; margin: 0; height: 60px; background: white">Saved</p>`);
  const { reason, remark } = await page.evaluate(() => usher.createUsher({ root, decide: script('Dark theme') }).run('go dark'));
  expect([reason, remark.kind]).toEqual(['abstained', 'unsaved']);
});

test('a switch that the app turns back is pressed once', async ({ show, page }) => {
  await show('<label><input type="checkbox" onchange="window.presses = (window.presses ?? 0) + 1; setTimeout(() => this.checked = false, 30)"> Beta features</label>');
  expect(await run(page, 'turn on beta features')).toMatchObject({ reason: 'abstained', remark: { detail: { turnedBack: 'Beta features' } } });
  expect(await page.evaluate(() => window.presses)).toBe(1);
});

test('a switch that a socket turns back late is not done', async ({ show, page }) => {
  await show(`<label><input type="checkbox" onchange="socket.send('on')"> Porch light</label>
    <script>var socket = new WebSocket('/__echo'); socket.onmessage = () => document.querySelector('input').checked = false</script>`);
  expect(await run(page, 'turn on the porch light')).toMatchObject({ reason: 'abstained', remark: { detail: { turnedBack: 'Porch light' } } });
});

test('a sentence that the app puts back is not done', async ({ show, page }) => {
  await show(`<label>Greeting <input value="Good day." onchange="setTimeout(() => this.value = 'Good day.', 50)"></label>`);
  expect(await run(page, 'set the greeting to Howdy')).toMatchObject({ reason: 'abstained', remark: { detail: { turnedBack: 'Greeting' } } });
});

test('what a filter leaves of a value is not saved, and the app says why', async ({ show, page }) => {
  await show(`<label>Extension <input value="3300" onchange="window.saved = this.value" onblur="window.saved = this.value"
    oninput="queueMicrotask(() => { if (/\\D/.test(this.value)) said.textContent = 'It must be all digits'; this.value = this.value.replace(/\\D/g, '') })"></label><p id="said"></p>`);
  expect(await run(page, 'set the extension to 4B12')).toMatchObject({ reason: 'abstained', remark: { detail: { said: 'It must be all digits' } } });
  expect(await page.evaluate(() => [$('input').value, window.saved ?? '3300'])).toEqual(['3300', '3300']);
});

test('a new record that sounds like a complaint is none', async ({ show, page }) => {
  await show(`<form onsubmit="event.preventDefault(); list.textContent = this.note.value"><label>Note <input name="note"></label><button>Save</button></form><div id="list"></div>`);
  expect((await run(page, 'set the note to "Printer cannot scan" and save')).reason).toBe('completed');
});

for (const [html, goal, ending] of [
  ['<label>Meter reading <input name="reading"></label><button>Save</button>', 'set the meter reading to 4821 and save', { reason: 'abstained', remark: { detail: 'signedOut' } }],
  ['<button>Sign out</button>', 'sign out', expect.not.objectContaining({ remark: { kind: 'trouble', detail: 'signedOut' } })],
]) {
  test(`a sign-in form after "${goal}" is told of only if a change may be lost`, async ({ show, page }) => {
    const body = '<main id="root"><form><label>Email <input></label><label>Password <input type="password"></label><button>Sign in</button></form></main>';
    await page.route('**/door', route => route.fulfill({ contentType: 'text/html', body }));
    await show(`<form method="post" action="/door">${html}</form>`);
    await Promise.all([page.waitForURL('**/door'), run(page, goal).catch(() => {})]);
    await page.evaluate(installHelpers);
    expect({ ending: await page.evaluate(() => usher.createUsher({ root, decide: script() }).resume()) }).toMatchObject({ ending });
  });
}

test('a "Go" after a search field is not pressed unasked', async ({ show, page }) => {
  await show('<input type="search" aria-label="Search"><button onclick="window.went = true">Go</button>');
  const reason = await page.evaluate(async () => {
    const decide = ({ controls }) => ({ outcome: 'selected', target: controls[0].id, fill: { span: 'Ann' }, probability: 1 });
    return (await usher.createUsher({ root, decide }).run('find Ann')).reason;
  });
  expect([reason, await page.evaluate(() => window.went)]).toEqual(['confirmation-required', undefined]);
});

const NAMES = ['Alice Moss', 'Bob Smith', 'Carla Diaz', 'Emma Brown', 'Femi Cole', 'Greta Holm', 'Peter Smith', 'Alice Young', 'Zara Khan'];
const TABLE = extra => `<h1>Customers</h1>${extra}<table><tbody id="rows"></tbody></table><button id="next" onclick="from += 3; draw()">Next</button><script>
  var names = ${JSON.stringify(NAMES)}, from = 0, query = '';
  function draw() {
    const found = names.filter(name => name.includes(query));
    rows.innerHTML = found.slice(from, from + 3).map(name => '<tr><td>' + name + '<td><button>Edit</button><button onclick="drop(this)">Delete</button>').join('');
    next.disabled = from + 3 >= found.length;
  }
  function drop(button) { names.splice(names.indexOf(button.closest('tr').cells[0].textContent), 1); draw(); }
  draw();
</script>`;
const SEARCH = '<input type="search" aria-label="Search" oninput="query = this.value; from = 0; draw()">';

for (const [way, extra] of [['its pages', ''], ['its search', SEARCH]]) {
  test(`a row is found through ${way}, and a namesake is left alone`, async ({ show, page }) => {
    await show(TABLE(extra));
    await run(page, 'delete Peter Smith');
    expect(await page.evaluate(() => window.names)).toEqual(NAMES.filter(name => name !== 'Peter Smith'));
  });

  test(`half a name that may fit a row on another page is asked about, with ${way}`, async ({ show, page }) => {
    await show(TABLE(extra));
    expect((await run(page, 'delete Alice')).reason).toBe('abstained');
    expect(await page.evaluate(() => window.names)).toEqual(NAMES);
  });
}

test('a search goes back from a dead end', async ({ show, page }) => {
  await show(`<script>
    const views = { '': '<a href="#a">Left</a> <a href="#b">Right</a>', '#a': '<button>Nothing</button>', '#b': '<button onclick="window.found = true">Target</button>' };
    (onhashchange = () => document.getElementById('root').innerHTML = views[location.hash])();
  </script>`);
  const names = await page.evaluate(async () => {
    const decide = ({ controls, visited = [] }) => {
      const target = controls.find(control => control.name === 'Target')?.id;
      const explore = controls.find(control => control.role === 'link' && !visited.some(seen => seen.name === control.name))?.id;
      return window.found ? { outcome: 'completed', probability: 1 } : target ? { outcome: 'selected', target, probability: 1, harmless: [target] } : { outcome: 'abstained', probability: 0, explore };
    };
    return (await usher.createUsher({ root, decide }).run('press it')).actions.map(action => action.target.name);
  });
  expect(names).toEqual(['Left', 'Right', 'Target']);
});

test('a save that loads another page is done', async ({ show, page }) => {
  await page.route('**/saved', route => route.fulfill({ contentType: 'text/html', body: '<main id="root"><h1>Workspaces</h1><a href="/orbit">Orbit</a></main>' }));
  await show('<h1>Workspace</h1><form method="post" action="/saved"><label>Workspace name <input name="name"></label><button>Save</button></form>');
  await Promise.all([page.waitForURL('**/saved'), run(page, 'set the workspace name to Orbit and save').catch(() => {})]);
  await page.evaluate(installHelpers);
  expect((await page.evaluate(() => usher.createUsher({ root, decide: usher.createHttpDecider('/api/usher/decisions') }).resume())).reason).toBe('completed');
});
