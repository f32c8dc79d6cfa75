import { expect, test } from '../support/module.js';

const DESK = `<h1>Claim</h1><button data-usher-id="explicit" data-usher-action="first" id="unused" style="position:absolute;left:10.5px;top:200px;width:80px;height:30px">One</button>
  <button data-usher-action="approve" data-usher-kind="approve" data-usher-confirm onclick="window.approved=true">Approve</button>
  <form onsubmit="window.sent=note.value;return false"><input id="note" aria-label="Note" value="Seen"></form>
  <p><label><input type="checkbox"> Urgent</label><button data-usher-id="twin">Two</button><button data-usher-id="twin">Three</button></p>`;

test.beforeEach(async ({ show, page }) => {
  await show(DESK);
  await page.evaluate(() => globalThis.runtime = usher.createRuntime({ root, route: 'desk' }));
});

test('a frame has ids in order of preference, exact bounds, actions and duplicates', async ({ page }) => {
  const frame = await page.evaluate(() => runtime.inspect());
  const bounds = { x: 10.5, y: 200, width: 80, height: 30 };
  expect(frame).toMatchObject({ id: 'desk:frame:1', route: 'desk', duplicateIds: ['twin'] });
  expect(frame.nodes.map(node => node.id)).toEqual(['node:0', 'explicit', 'approve', 'note', 'node:4.0.0', 'node:4.1', 'node:4.2']);
  expect(frame.nodes[1]).toMatchObject({ role: 'button', name: 'One', bounds, hitTarget: bounds, visible: true, enabled: true, focusable: true, interactive: true, actionId: 'first' });
  expect(frame.actions[1]).toMatchObject({ id: 'approve', kind: 'approve', risk: 'write', requiresConfirmation: true });
});

test('commands act by id, and are logged with their frames', async ({ page }) => {
  const log = await page.evaluate(async () => {
    await runtime.type('note', ' twice');
    await runtime.key('Enter');
    await runtime.focus('explicit');
    for (const id of ['node:4.0.0', 'approve', 'twin', 'nobody']) await runtime.click(id);
    return runtime.getActionLog();
  });
  expect(log.map(entry => entry.status)).toEqual(['completed', 'completed', 'completed', 'completed', 'confirmation_required', 'failed', 'not_found']);
  expect(await page.evaluate(() => [window.sent, window.approved])).toEqual(['Seen twice', undefined]);
  expect(await page.evaluate(({ frameBefore, frameAfter }) => usher.formatDiff(frameBefore, frameAfter), log[3])).toBe('~ node:4.0.0 checkbox "Urgent" on\n');
  expect(await page.evaluate(frame => usher.formatFrame(frame), log[0].frameBefore)).toContain('approve button "Approve" confirm\n');
});

test('a stored log replays on a fresh page, up to the first step that no longer fits', async ({ show, page }) => {
  const stored = await page.evaluate(async () => {
    await runtime.type('note', '!');
    await runtime.click('node:4.0.0');
    await runtime.click('explicit');
    return JSON.stringify(runtime.getActionLog());
  });
  await show(DESK.replace('>One<', '>Delete<').replace('<p>', '<hr><p>'));
  const replay = await page.evaluate(log => usher.createRuntime({ root }).replay(JSON.parse(log)), stored);
  expect(replay).toMatchObject({ completed: false, stopped: { step: 2, reason: expect.stringContaining('another control') } });
  expect(await page.evaluate(() => [$('#note').value, $('[type=checkbox]').checked])).toEqual(['Seen!', true]);
  await expect(page.evaluate(() => usher.createRuntime({ root }).replay([{ command: 7 }]))).rejects.toThrow('expected value');
});
