// The inspector keeps markup and stylesheets between observations. Whatever changes, it must see what a first reading sees.
import { expect, test } from '../support/module.js';

const names = page => page.evaluate(() => inspector.inspect().map(control => control.name));

test('after any edits, it lists what a module that has never seen the page lists', async ({ show, page }) => {
  await show('<style>.gone{display:none}.tap{cursor:pointer}</style><form><label>Name <input name="firstChild"></label></form><ul><li>Row <button>Open</button></ul>');
  const rounds = await page.evaluate(async () => {
    let seed = 7, serial = 0;
    const any = list => list[(seed = seed * 48271 % 2147483647) % list.length];
    const parts = ['<button>Press #</button>', '<li>Row # <a href="/#">Edit</a></li>', '<label><input type="checkbox"> Box #</label>', '<div><h2>Part #</h2><span>Text #</span></div>'];
    const within = node => [node, ...node.querySelectorAll('*')], away = [];
    // What is out of the document goes on being edited.
    const element = () => any([...within(root()).slice(1), ...away.flatMap(within)]), holder = () => any([root(), ...root().querySelectorAll('div,li,ul')]);
    const edits = [
      () => holder().insertAdjacentHTML('beforeend', any(parts).replaceAll('#', ++serial)),
      () => holder().insertAdjacentHTML('afterbegin', any(parts).replaceAll('#', ++serial)),
      () => away.push(...[element()].filter(node => node.isConnected && !node.remove())),
      () => away.length && holder().append(away.shift()),
      () => [[element(), holder()]].forEach(([node, to]) => node.contains(to) || to.append(node)),
      () => element().classList.toggle(any(['gone', 'tap', 'active'])),
      () => element().toggleAttribute(any(['hidden', 'disabled'])),
      () => element().setAttribute('aria-label', `Label ${++serial}`),
      () => element().style.visibility = any(['hidden', '']),
      () => [...element().childNodes].filter(node => node instanceof Text).forEach(text => text.data = `Word ${++serial}`),
      () => element().checked = any([true, false]),
      () => element().onclick = any([null, () => {}]),
    ];
    const listed = module => module.createInspector({ root }).inspect().map(control => ({ ...control, id: '' }));
    const rounds = [];
    for (let round = 0; round < 12; round++) {
      for (let edit = 0; edit < 30; edit++) {
        any(edits)();
        await any([() => listed(usher), () => new Promise(setTimeout), () => {}])();
      }
      rounds.push({ kept: listed(usher), fresh: listed(await import(`/usher/usher.js?${round}`)) });
    }
    return rounds;
  });
  expect(Math.max(...rounds.map(({ fresh }) => fresh.length))).toBeGreaterThan(5);
  rounds.forEach(({ kept, fresh }) => expect(kept).toEqual(fresh));
});

const HIDES_IT = {
  'a rule that a script inserts': () => document.styleSheets[0].insertRule('#no{display:none}'),
  'a rule that a script edits': () => void (document.styleSheets[0].cssRules[0].style.display = 'none'),
  'a selector that a script edits': () => void (document.styleSheets[0].cssRules[1].selectorText = '#no'),
  'a rule held since before the module was loaded': () => void (window.held.style.display = 'none'),
  'a class that the page had not used': () => $('#no').classList.add('unused'),
  'new text in a style element': () => $('style').append('#no{display:none}'),
  'an adopted sheet': () => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    inspector.inspect();
    document.adoptedStyleSheets[0].replaceSync('#no{display:none}');
  },
  'a shadow root': () => void $('p').attachShadow({ mode: 'open' }),
};

for (const [name, change] of Object.entries(HIDES_IT)) {
  test(`a control that was listed is hidden by ${name}`, async ({ show, page }) => {
    await show('<style>#no{color:red}.unused{display:none}</style><script>held = document.styleSheets[0].cssRules[0]</script><button>Yes</button><p><button id="no">No</button></p>');
    expect(await names(page)).toEqual(['Yes', 'No']);
    await page.evaluate(change);
    expect(await names(page)).toEqual(['Yes']);
  });
}
