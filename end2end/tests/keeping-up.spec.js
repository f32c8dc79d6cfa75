// The inspector keeps markup, stylesheets and its last observation. Whatever changes, it must see what a first reading sees.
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
    for (let round = 0; round < 6; round++) {
      for (let edit = 0; edit < 30; edit++) {
        any(edits)();
        await any([() => listed(usher), () => new Promise(setTimeout), () => {}])();
      }
      // An edit on its own is the likeliest to be taken for none.
      for (const edit of edits) {
        listed(usher);
        edit();
        rounds.push({ kept: listed(usher), fresh: listed(await import(`/usher/usher.js?${rounds.length}`)) });
      }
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

// Each of these changes what is listed, and leaves the outline of the markup as it was.
const RELISTS = {
  'the text of a label elsewhere': ['<span id="l">Old</span><button aria-labelledby="l"></button>', () => void ($('#l').firstChild.data = 'New')],
  'the text of its row': ['<ul><li><b>Old</b> <button>Open</button><li><b>Other</b> <button>Open</button></ul>', () => void ($('b').firstChild.data = 'New')],
  'the class of its icon': ['<button><i class="icon-trash"></i></button>', () => void ($('i').className = 'icon-pencil')],
  'a tooltip': ['<button data-tooltip="Old"></button>', () => void ($('button').dataset.tooltip = 'New')],
  'a custom property': ['<style>button{display:var(--shown,block)}</style><p></p><div><button>Go</button></div>', () => $('div').style.setProperty('--shown', 'none')],
  'generated text': ['<style>button::before{content:attr(data-word)}</style><button data-word="Old"></button>', () => void ($('button').dataset.word = 'New')],
  'a counter': ['<style>p{counter-reset:n 1}.later{counter-reset:n 2}button::before{content:"" / counter(n)}</style><p></p><button>Step</button>', () => void ($('p').className = 'later')],
  'a cover that moves': ['<button>Go</button><div style="position:fixed;top:500px;left:0;width:100%;height:200px;background:red"></div>', () => void ($('div').style.top = '0')],
  'a listener': ['<div>Go</div>', () => $('div').addEventListener('click', () => {})],
  'a property': ['<input type="checkbox" aria-label="Box">', () => void ($('input').checked = true)],
  'the focus': ['<style>button{display:none}input:focus+button{display:block}</style><input aria-label="Name"><button>Go</button>', () => $('input').focus()],
  'a twin that takes its place': ['<button>Go</button>', () => $('button').replaceWith($('button').cloneNode(true))],
};

for (const [name, [html, change]] of Object.entries(RELISTS)) {
  test(`what was listed is not listed again after a change of ${name}`, async ({ show, page }) => {
    await show(html);
    const listed = () => page.evaluate(() => inspector.inspect());
    const before = await listed();
    expect(await listed()).toEqual(before);
    await page.evaluate(change);
    expect(await listed()).not.toEqual(before);
  });
}

test('a narrower window hides what a media query hides', async ({ show, page }) => {
  await show('<style>@media(max-width:500px){#no{display:none}}</style><button>Yes</button><button id="no">No</button>');
  expect(await names(page)).toEqual(['Yes', 'No']);
  await page.setViewportSize({ width: 400, height: 600 });
  expect(await names(page)).toEqual(['Yes']);
});

test('a frame has the text and the boxes of the moment, though its controls are as they were', async ({ show, page }) => {
  await show('<p role="status">Old news</p><div style="height:10px"></div><button>Go</button>');
  const frame = () => page.evaluate(() => usher.createRuntime({ root }).inspect());
  const top = ({ nodes }) => nodes.find(node => node.name === 'Go').bounds.y, before = await frame();
  await page.evaluate(() => ($('p').firstChild.data = 'New news', $('div').style.height = '50px'));
  const after = await frame();
  expect(top(after)).toBe(top(before) + 40);
  expect(JSON.stringify(before)).toContain('Old news');
  expect(JSON.stringify(after)).toContain('New news');
});
