// Numbers that are set by the pointer alone, and a calendar that waits for its OK.
import { expect, test } from '../support/module.js';

const fill = (page, name, value) => page.evaluate(([name, value]) => inspector.execute(named(name).id, value).then(() => 'entered', error => error.message), [name, value]);
const names = page => page.evaluate(() => inspector.inspect().map(({ role, name }) => `${role} ${name}`));

/** It goes from 0 to 100 in fives, and saves as it is let go. */
const TRACK = (readout, thumb = '') => `<div><span>Volume</span> ${readout}<div id="track" style="position: relative; width: 200px; height: 8px">
  <div id="thumb" ${thumb} style="position: absolute; left: 40px; width: 12px; height: 12px"></div></div></div><script>
  var level = 20, isHeld = false, saves = [];
  addEventListener('pointermove', ({ clientX }) => {
    if (!isHeld) return;
    level = Math.max(0, Math.min(100, 5 * Math.round((clientX - track.getBoundingClientRect().x) / 10)));
    thumb.style.left = 2 * level + 'px';
    window.shown ? shown.textContent = level + ' %' : thumb.ariaValueNow = level;
  });
  addEventListener('pointerup', () => { if (isHeld) saves.push(level); isHeld = false; });
</script>`;
const listen = page => page.evaluate(() => $('#thumb').addEventListener('pointerdown', () => window.isHeld = true));

for (const [kind, html] of [
  ['no ARIA', TRACK('<span id="shown">20 %</span>')],
  ['no keys', TRACK('', 'role="slider" aria-label="Volume" aria-valuenow="20" tabindex="0"')],
]) {
  test(`a slider with ${kind} is let go only at the wanted number or the old one`, async ({ show, page }) => {
    await show(html);
    await listen(page);
    expect(await names(page)).toEqual(['slider Volume']);
    expect(await fill(page, 'Volume', '73')).toContain('does not stop');
    for (const level of ['100', '0', '65']) expect(await fill(page, 'Volume', level)).toBe('entered');
    expect(await page.evaluate(() => window.saves)).toEqual([20, 100, 0, 65]);
  });
}

test('a track that shows no number is not listed, since a click would set one by chance', async ({ show, page }) => {
  await show(`<style>#track { cursor: pointer }</style>${TRACK('')}`);
  await listen(page);
  expect(await names(page)).toEqual([]);
});

const STEPPER = mark => `<p><span>Seats</span><button onclick="count.textContent--">−</button><b id="count">2</b>
  <button ${mark} onclick="count.textContent = Math.min(6, +count.textContent + 1)">+</button></p>`;

test('a stepper goes back from a number that it cannot reach', async ({ show, page }) => {
  await show(STEPPER(''));
  expect(await fill(page, 'Seats', '9')).toContain('does not stop');
  await expect(page.locator('#count')).toHaveText('2');
  expect(await fill(page, 'Seats', '5')).toBe('entered');
  await expect(page.locator('#count')).toHaveText('5');
});

test('a stepper is no way around a button that needs a yes', async ({ show, page }) => {
  await show(STEPPER('data-usher-confirm'));
  expect(await names(page)).toEqual(['button −', 'button +']);
});

test('a rating that is given already is not clicked away', async ({ show, page }) => {
  await show(`<p><span>Comfort</span><span style="cursor: default">${[...'★★☆☆☆'].map((glyph, at) => `<i onclick="(window.clicks ??= []).push(${at + 1})">${glyph}</i>`).join('')}</span></p>`);
  for (const stars of ['2', '4']) expect(await fill(page, 'Comfort', stars)).toBe('entered');
  expect(await fill(page, 'Comfort', '6')).toContain('1 to 5 stars');
  expect(await page.evaluate(() => window.clicks)).toEqual([4]);
});

test('an icon button is no toggle because another icon near it is on', async ({ show, page }) => {
  const icon = (label, classes = '') => `<div><button class="icon ${classes}" aria-label="${label}"><svg width="12" height="12"></svg></button></div>`;
  await show(`<section>${icon('Star Atlas', 'active')}${icon('Star Borealis')}${icon('Print')}</section>`);
  expect(await page.evaluate(() => inspector.inspect().map(control => control.pressed))).toEqual([true, false, undefined]);
});

test('a calendar that waits for its OK gets it', async ({ show, page }) => {
  const days = Array.from({ length: 30 }, (_, at) => `<span onclick="window.day = ${at + 1}">${at + 1}</span>`).join(' ');
  await show(`<p><label>Due date <input id="due" class="datepicker" readonly onclick="sheet.hidden = false"></label></p>
    <div id="sheet" hidden><div><p>April 2031</p><div>${days}</div></div><button onclick="due.value = '2031-04-' + day; sheet.hidden = true">OK</button></div>`);
  expect(await fill(page, 'Due date', '19 April 2031')).toBe('entered');
  await expect(page.locator('#due')).toHaveValue('2031-04-19');
});
