import { expect, test } from '../support/module.js';

const TALL = '<div style="height:3000px"></div>';
const MANY_RULES = `<style>${Array.from({ length: 500 }, (_, index) => `#x${index}{position:absolute}`).join('')}</style>`;
const shadow = html => `<div id="host"></div><script>host.attachShadow({ mode: 'open' }).innerHTML = ${JSON.stringify(html)}</script>`;

// Each page offers exactly one control, named "Yes".
const OFFERS_ONLY_YES = {
  'hidden in the usual ways': '<style>.a{display:none}.b{visibility:hidden}.c{content-visibility:hidden}</style><button>Yes</button><button hidden>1</button><p class="a"><button>2</button></p><p class="b"><button>3</button></p><p class="c"><button>4</button></p><p aria-hidden="true"><button>5</button></p>',
  'visible again inside hidden': '<p style="visibility:hidden"><button style="visibility:visible">Yes</button><button>No</button></p>',
  'hidden by nested, layered and variable rules': '<style>@layer x{.a{& .b{display:none}}}:root{--d:none}@media (width>1px){.c{display:var(--d)}}</style><p class="a"><button class="b">1</button><button class="c">2</button><button>Yes</button></p>',
  'ignored, except for a live view': '<div data-usher-ignore><button>No</button><div data-usher-view><button>Yes</button></div></div>',
  'a collapsed panel': '<div style="max-height:0;overflow:hidden"><button>No</button></div><button>Yes</button>',
  'a carousel': '<div style="width:200px;overflow:hidden;display:flex"><button style="flex:0 0 200px">Yes</button><button style="flex:0 0 200px">No</button></div>',
  'a drawer that is slid away': '<nav style="position:fixed;left:0;width:200px;transform:translateX(-100%)"><a href="/a">No</a></nav><button>Yes</button>',
  'off the start of the page': '<a href="/a" style="position:absolute;left:-9999px">No</a><button>Yes</button>',
  'transparent, unless hovering shows it': '<style>.f{opacity:0}li:hover .f{opacity:1}</style><button class="f">No</button><ul><li><button class="f">Yes</button></ul>',
  'far down a scrolling panel': `<div style="height:100px;overflow:auto">${TALL}<button>Yes</button></div>`,
  'under a backdrop, on and off the screen': `<button>1</button>${TALL}<button>2</button><div style="position:fixed;inset:0;background:#0008"><button>Yes</button></div>`,
  'under a generated backdrop': '<style>#root::after{content:"";position:fixed;inset:0}</style><button>No</button><button style="position:relative;z-index:1">Yes</button>',
  'under a loading mask off the screen': `<button>Yes</button>${TALL}<div style="position:relative"><button>No</button><div style="position:absolute;inset:0"></div></div>`,
  'under a mask over a scrolling panel': `<button>Yes</button><div style="position:relative"><div style="height:99px;overflow:auto"><button>1</button>${TALL}<button>2</button></div><div style="position:absolute;inset:0"></div></div>`,
  'under a layer that lets the pointer through': '<button>Yes</button><div style="position:fixed;inset:0;pointer-events:none"></div>',
  'under a banner that scrolling clears': `<div style="height:760px"></div><button>Yes</button>${TALL}<div style="position:fixed;inset:auto 0 0;height:90px;background:red"></div>`,
  'covered, with styles too many to index': `${MANY_RULES}<style>.m{position:absolute;inset:0 0 auto;height:60px}.h{display:none}</style><button>1</button><div class="m"></div><p style="margin-top:99px"><button class="h">2</button><button>Yes</button></p>`,
  'behind an ARIA modal': '<button>No</button><div role="dialog" aria-modal="true" aria-label="Ask"><button>Yes</button></div>',
  'in a shadow root with its own styles': shadow('<style>.h{display:none}</style><button class="h">No</button><label for="a">Yes</label><input id="a">'),
  'a checkbox that only its label draws': '<input id="a" type="checkbox" style="display:none"><label for="a">Yes</label><input type="checkbox" hidden aria-label="No">',
  'secret fields': '<input type="password" aria-label="1"><input autocomplete="cc-number" aria-label="2"><input autocomplete="one-time-code" aria-label="3"><input name="cardNumber"><label>CVV <input></label><input aria-label="Yes">',
  'a menu on the body that another part of the page owns': '<main id="root"><button>Yes</button></main><button aria-controls="m">1</button><div id="m" role="menu"><div role="menuitem">2</div></div>',
  'a form whose fields shadow its properties': '<form><input type="hidden" name="firstChild"><input type="hidden" name="nodeType"><input type="hidden" name="getAttributeNames"><button>Yes</button></form>',
  'a tab that wraps a link': '<ul><li role="tab"><a href="#a">Yes</a></ul>',
  'a hidden copy of the label': '<style>b::before{content:"Yes";display:block;height:0;visibility:hidden}</style><a href="/a"><b>Yes</b></a>',
  'nested 500 deep': `${'<div>'.repeat(500)}<button>Yes</button>`,
  'cycles of references': '<button id="a" aria-labelledby="b"></button><span id="b" aria-labelledby="a" aria-owns="c"></span><span id="c" aria-owns="b a">Yes</span>',
};

for (const [kind, html] of Object.entries(OFFERS_ONLY_YES)) {
  test(`offers only what a person can use: ${kind}`, async ({ show, page }) => {
    await show(html);
    expect(await page.evaluate(() => inspector.inspect().filter(control => !control.disabled).map(control => control.name))).toEqual(['Yes']);
  });
}

// Each page holds the value "hunter22", which must appear nowhere.
const LEAKS = {
  'a label around another field': '<label><input type="checkbox"> Remind <input value="hunter22" aria-label="Who"> daily</label>',
  'aria-labelledby and aria-describedby': '<textarea id="t" aria-label="Note">hunter22</textarea><button aria-labelledby="t">Go</button><button aria-describedby="t">Save</button>',
  'a row': '<table><tr><td>Key<td><div contenteditable>hunter22</div><td><output>hunter22</output><td><button>Copy</button></table>',
  'a hint': '<textarea aria-label="Note">hunter22</textarea><button></button>',
  'an echo in a title or a neighbour': '<input value="hunter22" title="hunter22"><button>Search for hunter22</button>',
  'a password, echoed far away': '<input type="password" value="hunter22"><a href="/a">1</a><a href="/b">2</a><a href="/c">3</a><h2>Use hunter22</h2><button aria-label="Copy hunter22"></button>',
  'a custom select': '<ul><li>Plan <div><span>hunter22</span><div><input role="combobox"></div></div><button>Clear</button></ul>',
  'a reference into a select': '<b id="l">Country</b><div role="combobox" tabindex="0" aria-labelledby="l v"><span id="v">hunter22</span></div>',
  'a heading': '<input aria-label="Find" value="hunter22@example.com"><a href="/a">1</a><a href="/b">2</a><section><h2>For hunter22@example.com</h2><button>Go</button></section>',
  'ignored text': '<span id="s" data-usher-ignore>hunter22</span><button aria-describedby="s">Go</button>',
};

for (const [kind, html] of Object.entries(LEAKS)) {
  test(`leaks no value through ${kind}`, async ({ show, page }) => {
    await show(html);
    const seen = await page.evaluate(() => [inspector.inspect(), usher.createRuntime({ root }).inspect()]);
    expect(seen[0]).not.toEqual([]);
    expect(JSON.stringify(seen)).not.toContain('hunter22');
  });
}

test('names follow the order of the specification', async ({ show, page }) => {
  await show(`<style>.r::after{content:" *"}.u{text-transform:uppercase}</style><span id="l" hidden>By <i hidden>reference</i></span>
    <button aria-labelledby="l" aria-label="No">No</button><button aria-label="By label">No</button>
    <label class="r" for="i">By element</label><input id="i" title="No"><a href="/a" class="u"><img alt="By"><b>con</b>tent<p>block</p></a>
    <input title="By title" placeholder="No"><input type="submit"><label><input type="checkbox">Every <select><option>No<option selected>3</select> days</label>`);
  const described = await page.evaluate(() => [...root().querySelectorAll('button,input,a')].map(element => Object.values(usher.describe(element)).join(' ')));
  expect(described).toEqual(['button By reference', 'button By label', 'textbox By element *', 'link By CONTENT BLOCK', 'textbox By title', 'button Submit', 'checkbox Every 3 days']);
});

test('says what encloses a control, in tables, lists and plain rows', async ({ show, page }) => {
  await show(`<section aria-label="Orders"><table><tr><td>1042<td>Paid<td><button>Refund</button></table></section>
    <div><h2>People</h2><div><b>Ada</b><button>Remove</button></div><div><b>Bo</b><button>Remove</button></div></div>`);
  expect(await page.evaluate(() => inspector.inspect().map(control => control.within))).toEqual([['Orders', '1042 Paid'], ['People', 'Ada'], ['People', 'Bo']]);
});

test('guesses at unnamed controls and clickable elements, and says so', async ({ show, page }) => {
  await show(`<button><i class="fa fa-trash"></i></button><div><span>Nickname</span><input></div><div style="cursor:pointer"><b>Open</b></div>
    <ul style="cursor:pointer"><li>First<li>Second</ul><button>Plain</button>`);
  expect(await page.evaluate(() => inspector.inspect().map(({ name, hint, guessed }) => [name, hint, guessed]))).toEqual([
    ['', 'trash', true], ['', 'Nickname', true], ['Open', undefined, true], ['First', undefined, true], ['Second', undefined, true], ['Plain', undefined, undefined],
  ]);
});

test('a popup on the body belongs to the root that names it or opened it', async ({ show, page }) => {
  await show(`<main id="root"><button aria-controls="a">Named</button><button onclick="b.hidden=false">Open</button><button class="x">Excluded</button></main>
    <div id="a" role="menu"><div role="menuitem">One</div></div><div id="b" role="dialog" hidden><button>Two</button></div>`);
  expect(await page.evaluate(async () => {
    const inspector = usher.createInspector({ root, exclude: '.x' });
    await inspector.execute(inspector.inspect()[1].id);
    return inspector.inspect().map(control => control.name);
  })).toEqual(['Named', 'Open', 'One', 'Two']);
});

test('the audit gives each problem its remedy', async ({ show, page }) => {
  await show('<button></button><button>Go</button><button>Go</button><div onclick="0">Open</div><a href="/a" aria-hidden="true">Lost</a><button>Fine</button>');
  const findings = await page.evaluate(() => usher.auditLabels(root()));
  expect(findings.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['unnamed ', 'ambiguous Go', 'ambiguous Go', 'unreachable Open', 'unreachable Lost']);
  expect(findings.every(finding => finding.remedy.length > 20)).toBe(true);
});

test('a floating menu with no role belongs to the root that opened it, and other floating things do not', async ({ show, page }) => {
  await show(`<main id="root"><button onclick="menu.hidden = false">More</button></main>
    <div style="position: fixed; bottom: 0"><button>Accept cookies</button></div>
    <div><div id="menu" hidden style="position: absolute; top: 60px"><div style="cursor: pointer">Duplicate</div></div></div>`);
  const names = await page.evaluate(async () => {
    await inspector.execute(named('More').id);
    return inspector.inspect().map(control => control.name || control.hint);
  });
  expect(names).toEqual(['More', 'Duplicate']);
});
