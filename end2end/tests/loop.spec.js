import { expect, installHelpers, test } from '../support/module.js';

test('waits for a request that an action began, but not for a stream', async ({ show, page }) => {
  await page.route('**/slow', route => setTimeout(() => route.fulfill({ json: 'Second' }), 900));
  await show(`<button onclick="new EventSource('/fixture');fetch('/slow').then(reply => reply.json()).then(name => root().append(Object.assign(document.createElement('button'), { textContent: name })))">First</button>`);
  const { reason, actions } = await page.evaluate(() => usher.createUsher({ root, decide: script('First', 'Second') }).run('both'));
  expect([reason, actions.length]).toEqual(['completed', 2]);
});

for (const delay of [0, 600]) {
  test(`waits for a view transition whose update takes ${delay} ms`, async ({ show, page }) => {
    await show('<button>First</button>');
    const { reason, actions } = await page.evaluate(delay => {
      const update = () => new Promise(done => setTimeout(done, delay)).then(() => root().insertAdjacentHTML('beforeend', '<button>Second</button>'));
      $('button').onclick = () => document.startViewTransition(update);
      return usher.createUsher({ root, decide: script('First', 'Second') }).run('both');
    }, delay);
    expect([reason, actions.length]).toEqual(['completed', 2]);
  });
}

test('a supplied value selects fill mode and is never sent, even when the page echoes it', async ({ show, page }) => {
  await show('<input aria-label="Name" value="old" oninput="$(\'h1\').textContent = this.value"><h1>Profile</h1>');
  for (const value of ['Zebulon', '']) {
    await page.evaluate(value => usher.createUsher({ root, decide: script('Name') }).run('my name', { value }), value);
    await expect(page.getByRole('textbox')).toHaveValue(value);
    if (value) expect(JSON.stringify(await page.evaluate(() => requests))).not.toContain(value);
  }
  expect(await page.evaluate(() => requests[0].action)).toBe('fill');
});

test('the host\'s named values fill a form with the real model, and stay in the browser', async ({ show, page }) => {
  await page.goto('/');
  await show('<form onsubmit="window.sent=[a.value,b.value];return false"><label>Email address <input id="a"></label><label>City <input id="b"></label><label>Notes <input></label><button>Save</button></form>');
  const bodies = [];
  page.on('request', request => bodies.push(request.postData()));
  const { reason } = await page.evaluate(() => usher.createUsher({ root, decide: usher.createHttpDecider('/api/usher/decisions') })
    .run('fill in my details and save', { values: { email: 'zed@example.com', city: 'Ushuaia' } }));
  expect([reason, await page.evaluate(() => window.sent)]).toEqual(['completed', ['zed@example.com', 'Ushuaia']]);
  expect(bodies.join()).not.toMatch(/zed@|Ushuaia/);
});

test('a button is consequential by its name, its dialog or the host\'s mark', async ({ show, page }) => {
  await show('<button>Pay now</button><button data-usher-confirm>Go</button><button>Save</button><dialog open style="position:static">This cannot be undone.<button>OK</button><button>Cancel</button></dialog>');
  const reasons = await page.evaluate(async () => {
    const reasons = [];
    for (const name of ['Pay now', 'Go', 'OK', 'Cancel', 'Save']) reasons.push((await usher.createUsher({ root, decide: script(name) }).run('do it')).reason);
    return [...reasons, (await usher.createUsher({ root, decide: script('Save'), confirmEveryWrite: true, confirm: () => false }).run('do it')).reason];
  });
  expect(reasons).toEqual(['confirmation-required', 'confirmation-required', 'confirmation-required', 'completed', 'completed', 'denied']);
});

test('typing a word to confirm does not stand in for the user', async ({ show, page }) => {
  await show('<input aria-label="Type Delete to confirm" value="Delete"><button>Delete</button>');
  expect((await page.evaluate(() => usher.createUsher({ root, decide: script('Delete') }).run('do it'))).reason).toBe('confirmation-required');
});

test('a run does not undo its own write through the button that replaces the first', async ({ show, page }) => {
  await show('<button onclick="this.outerHTML=\'<button>Unwatch</button>\'">Watch</button>');
  expect((await page.evaluate(() => usher.createUsher({ root, decide: script('Watch', 'Unwatch') }).run('watch'))).reason).toBe('confirmation-required');
});

test('one run at a time for a root, and an abort frees it', async ({ show, page }) => {
  await show('<button>Go</button>');
  expect(await page.evaluate(async () => {
    const controller = new AbortController();
    const first = usher.createUsher({ root, decide: () => new Promise(() => {}) }).run('wait', { signal: controller.signal });
    const second = await usher.createUsher({ root, decide: script() }).run('go').catch(error => error.name);
    controller.abort();
    return [second, (await first).reason, (await usher.createUsher({ root, decide: script() }).run('go')).reason];
  })).toEqual(['BusyError', 'cancelled', 'completed']);
});

test('malformed answers and bad options are errors', async ({ show, page }) => {
  await show('<button>Go</button>');
  expect(await page.evaluate(async () => {
    const names = [];
    for (const [answer, options] of [[null], [{ outcome: 'maybe' }], [{ outcome: 'selected', target: 'c999', probability: 1 }], [{ outcome: 'completed' }], [{}, { maxSteps: 17 }], [{}, { maxSteps: 1.5 }]]) {
      names.push(await usher.createUsher({ root, decide: () => answer }).run('go', options).catch(error => error.name));
    }
    return names;
  })).toEqual(['DeciderError', 'DeciderError', 'DeciderError', 'DeciderError', 'RangeError', 'RangeError']);
});

test('a run goes on after a full page load, and the host\'s values do not wait in storage', async ({ show, page }) => {
  await show('<a href="/fixture?next">Next</a><label><input type="checkbox"> Urgent</label>');
  const loaded = page.waitForEvent('load');
  await page.evaluate(() => void usher.createUsher({ root, decide: script('Next') }).run('mark it urgent', { values: { city: 'Ushuaia' } }));
  await loaded;
  expect(await page.evaluate(() => sessionStorage['usher.v1.run'])).not.toContain('Ushuaia');
  await page.evaluate(installHelpers);
  expect((await page.evaluate(() => usher.createUsher({ root, decide: script('Urgent') }).resume({ values: { city: 'Ushuaia' } }))).reason).toBe('completed');
  expect(await page.evaluate(() => requests[0])).toMatchObject({ goal: 'mark it urgent', history: ['Invoked link: Next'], valueNames: ['city'] });
  expect(await page.evaluate(() => usher.createUsher({ root, decide: script() }).resume())).toBeUndefined();
});

for (const reducedMotion of ['no-preference', 'reduce']) {
  test(`the cursor scrolls to its target, stops when aborted and never clicks, with ${reducedMotion} motion`, async ({ show, page }) => {
    await page.emulateMedia({ reducedMotion });
    await show('<div style="height:3000px"></div><button onclick="window.clicked=true">Go</button><i style="position:fixed;left:0;top:0;pointer-events:none"></i>');
    expect(await page.evaluate(async () => {
      const guide = usher.createCursorGuide($('i'));
      await guide($('button'));
      const [cursor, button] = [$('i'), $('button')].map(element => element.getBoundingClientRect());
      const isThere = Math.abs(cursor.y - button.y - button.height / 2) < 2 && button.bottom <= innerHeight;
      return [isThere, $('i').style.transition === 'none', window.clicked, await guide($('button'), AbortSignal.abort()).catch(error => error.name)];
    })).toEqual([true, reducedMotion === 'reduce', undefined, 'AbortError']);
  });
}

for (const hasMoveBefore of [true, false]) {
  test(`embedView keeps state, and the latest claim holds the view, ${hasMoveBefore ? 'with' : 'without'} moveBefore`, async ({ show, page }) => {
    await show('<div id="home"><p id="view" style="height:50px;overflow:auto"><input><i style="display:block;height:500px"></i></p><hr></div><div id="a"></div><div id="b"></div>');
    await page.getByRole('textbox').fill('draft');
    expect(await page.evaluate(hasMoveBefore => {
      if (!hasMoveBefore) delete Element.prototype.moveBefore;
      const view = $('#view'), places = [], note = () => places.push(view.parentNode.id);
      view.scrollTop = 40;
      const [first, second, third] = ['#a', '#b', '#a'].map(outlet => usher.embedView(view, $(outlet)));
      for (const step of [() => {}, third, first, first, second]) note(step());
      return [places, $('#home').childNodes.length, view.nextSibling.localName, view.scrollTop, document.activeElement.value];
    }, hasMoveBefore)).toEqual([['a', 'b', 'b', 'b', 'home'], 2, 'hr', 40, 'draft']);
  });
}

/** A combobox that opens on ArrowDown alone, does not filter, and drops text that was not picked. */
const COMBOBOX = `<div role="listbox" aria-label="Other"><p role="option" onclick="window.saved='wrong'">South</div>
  <input role="combobox" aria-label="Field" aria-expanded="false" onblur="if (!window.saved) this.value=''"
    onkeydown="if (event.key === 'ArrowDown') { this.ariaExpanded = true; menu.hidden = false }">
  <div id="menu" role="listbox" hidden style="position:absolute" onmousedown="return false"
    onclick="window.saved = event.target.textContent; this.hidden = true; $('input').ariaExpanded = false"><p role="option">South<p role="option">South-west</div>`;

const ENTRIES = {
  'a field that resets as it takes the focus': ['<input aria-label="Field" onfocus="queueMicrotask(() => this.value=\'\')" onchange="window.saved=this.value">', 'x', ['completed', 'x']],
  'a field that takes its value as it loses the focus': ['<input aria-label="Field" onblur="window.saved=this.value; this.value=\'$1,000.00\'">', '1000', ['completed', '1000']],
  'a field that drops its value as it loses the focus': ['<input aria-label="Field" value="old" onblur="this.value=\'old\'">', 'x', ['ActionError', undefined]],
  'a field that clamps a number as it loses the focus': ['<input aria-label="Field" onblur="this.value=100">', '500', ['ActionError', undefined]],
  'a field beside a list of its own': ['<input aria-label="Field" onblur="window.saved=this.value"><div role="listbox" style="position:fixed;right:0"><p role="option" onclick="window.saved=0">Work</div>', 'Work', ['completed', 'Work']],
  'a combobox that marks its highlighted option as selected': [COMBOBOX.replace('<p role="option">', '<p role="option" id="south" aria-selected="true">').replace('<input', '<input aria-activedescendant="south"'), 'South', ['completed', 'South']],
  'a combobox whose option a click may deselect': [COMBOBOX.replace('<p role="option">', '<p role="option" aria-selected="true">'), 'South', ['abstained', undefined, 'South']],
  'a combobox whose option is guarded': [COMBOBOX.replace('<p role="option">', '<p role="option" data-usher-confirm>'), 'South', ['abstained', undefined, 'South']],
  'a combobox with that option': [COMBOBOX, 'south', ['completed', 'South']],
  'a combobox with a longer option': [COMBOBOX, 'outh-w', ['abstained', undefined, 'South-west']],
  'a combobox with an option that may be an echo': [COMBOBOX, 'west', ['abstained', undefined, 'South-…']],
  'a combobox of addresses': [COMBOBOX.replace('South-west', 'ada@example.com'), 'ada@example.com', ['completed', 'ada@example.com']],
  'a combobox with no options': [COMBOBOX.replace('ArrowDown', 'F2'), 'South', ['ActionError', undefined]],
};

for (const [kind, [html, value, expected]] of Object.entries(ENTRIES)) {
  test(`a run is done only if the app has the value: ${kind}`, async ({ show, page }) => {
    await show(html);
    expect(await page.evaluate(async value => {
      const { reason, candidates = [] } = await usher.createUsher({ root, decide: script('Field') }).run('fill it', { value }).catch(error => ({ reason: error.name }));
      return [reason, window.saved, ...candidates.map(({ name }) => name)];
    }, value)).toEqual(expected);
  });
}
