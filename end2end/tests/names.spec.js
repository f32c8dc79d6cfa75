// Roles and names, as HTML-AAM and the accessible name computation give them.
import { expect, test } from '../support/module.js';

/** The markup, and the role and name of its element `#it`. */
const CASES = [
  ['<button id="it">Save <b>all</b></button>', 'button', 'Save all'],
  ['<button id="it" aria-label="Close" title="Tip">×</button>', 'button', 'Close'],
  ['<button id="it" aria-label=" ">Next</button>', 'button', 'Next'],
  ['<button id="it" title="Print"></button>', 'button', 'Print'],
  ['<button id="it" aria-label="No" aria-labelledby="b a"></button><p id="a">row</p><p id="b">Edit</p>', 'button', 'Edit row'],
  ['<button id="it" aria-labelledby="it a" aria-label="Delete"></button><p id="a" hidden>invoice 7</p>', 'button', 'Delete invoice 7'],
  ['<button id="it" aria-labelledby="nobody">Kept</button>', 'button', 'Kept'],
  ['<button id="it" aria-labelledby="a"></button><p id="a" aria-labelledby="b">First</p><p id="b">Second</p>', 'button', 'First'],
  ['<button id="it">Open<span hidden> secret</span><i aria-hidden="true"> icon</i></button>', 'button', 'Open'],
  ['<button id="it"><div>Two</div><div>lines</div></button>', 'button', 'Two lines'],
  ['<button id="it"><span>Un</span><span>broken</span></button>', 'button', 'Unbroken'],
  ['<button id="it"><img alt="Attach"> a file</button>', 'button', 'Attach a file'],
  ['<button id="it"><svg><title>Share</title></svg></button>', 'button', 'Share'],
  ['<style>#it::before { content: "New " } #it::after { content: "★" / "" }</style><button id="it">post</button>', 'button', 'New post'],
  ['<style>p { counter-reset: n 4 } a::before { counter-increment: n; content: "" / "Step " counter(n) }</style><p><a></a><a id="it" href="/">Pay</a></p>', 'link', 'Step 6 Pay'],
  ['<input id="it" type="submit" value="Send it">', 'button', 'Send it'],
  ['<input id="it" type="image" alt="Go">', 'button', 'Go'],
  ['<label for="it">City</label><input id="it" placeholder="Oslo">', 'textbox', 'City'],
  ['<label for="it">First</label><input id="it"><label for="it">name</label>', 'textbox', 'First name'],
  ['<input id="it" type="search" placeholder="Find">', 'searchbox', 'Find'],
  ['<input id="it" list="a" title="Fruit"><datalist id="a"></datalist>', 'combobox', 'Fruit'],
  ['<label><input id="it" type="checkbox"> Repeat <input value="3"> times</label>', 'checkbox', 'Repeat 3 times'],
  ['<label><input id="it" type="radio"> Every <select><option>day<option selected>week</select></label>', 'radio', 'Every week'],
  ['<label>Volume <input id="it" type="range"></label>', 'slider', 'Volume'],
  ['<label>Seats <input id="it" type="number"></label>', 'spinbutton', 'Seats'],
  ['<select id="it" aria-label="Size"></select>', 'combobox', 'Size'],
  ['<select id="it" multiple aria-label="Tags"></select>', 'listbox', 'Tags'],
  ['<a id="it" href="/">Home</a>', 'link', 'Home'],
  ['<a id="it">Nowhere</a>', 'generic', ''],
  ['<div id="it" role="wobble switch button">Wi-Fi</div>', 'switch', 'Wi-Fi'],
  ['<button id="it" role="none">Still a button</button>', 'button', 'Still a button'],
  ['<fieldset id="it"><legend>Delivery</legend>Text</fieldset>', 'group', 'Delivery'],
  ['<table id="it"><caption>Prices</caption></table>', 'table', 'Prices'],
  ['<table><tr><th id="it" scope="row">Total</th><td>4</td></tr></table>', 'rowheader', 'Total'],
  ['<section id="it" aria-label="News"></section>', 'region', 'News'],
  ['<section id="it">Unnamed</section>', 'generic', ''],
  ['<h3 id="it">Plans <a href="#" aria-label="and prices">$</a></h3>', 'heading', 'Plans and prices'],
  ['<div id="it" role="button" aria-owns="a">Owns</div><div id="a">this</div>', 'button', 'Owns this'],
];

test('each element has the role and the name that the specifications give it', async ({ show, page }) => {
  await show('');
  const found = await page.evaluate(cases => cases.map(([html]) => {
    root().innerHTML = html;
    const { role, name } = usher.describe($('#it'));
    return [html, role, name.trim()];
  }), CASES);
  expect(found).toEqual(CASES);
});
