import { expect, test } from '../support/outside.js';
import { Agent } from '../support/server.js';

const teams = async demo => (await demo.rows('team', 'claims')).flat();

test('the chat runs a command that the request spells out, and the open view refetches', async ({ demo, page }) => {
  await demo.open('/claims');
  await expect(await demo.ask('Assign CLM-1042 to the fraud team')).toContainText('Ran “Assign claim” (claim: CLM-1042, team: Fraud)');
  await expect(page.getByRole('region', { name: 'Claim CLM-1042' })).toContainText('Fraud');
  await demo.ask('move claim 1043 to motor');
  await expect(await demo.ask('Assign CLM-9 to motor', 'error')).toContainText('no such claim');
  for (const goal of ['Do not assign CLM-1045 to motor', 'Should I assign CLM-1045 to motor?']) {
    await expect(await demo.say(goal)).toHaveAttribute('data-usher-result');
  }
  expect(await teams(demo)).toEqual(['Fraud', 'Motor', 'Intake', 'Intake']);
});

test('a key runs a command as its user with no tab joined, and an open view hears of it', async ({ demo, page, baseURL }) => {
  await demo.open('/claims');
  const [[visitor]] = await demo.rows('visitor', 'claims'), request = { actionId: 'assign_claim', input: { claim: 'CLM-1042', team: 'Motor' } };
  const stranger = new Agent(baseURL, 'ops-bot', 'read,request');
  expect((await stranger.call('/actions')).commands.map(command => command.id)).toEqual(['assign_claim']);
  expect((await stranger.call('/actions/request', request)).result.status).toBe('completed');
  expect((await teams(demo))[0]).toBe('Intake');

  const own = new Agent(baseURL, 'own-bot', 'request', {}, ['--user', visitor]);
  await own.call('/actions/request', { ...request, input: { claim: 'CLM-1043', team: 'Fraud' } });
  expect((await teams(demo))[1]).toBe('Fraud');
  expect((await new Agent(baseURL, `ops-bot@${visitor}`, 'request').call('/actions/request', request)).result.status).toBe('completed');
  await expect(page.getByRole('region', { name: 'Claim CLM-1042' })).toContainText('Motor');
});

test('a command that names a visitor\'s frame runs as that visitor, until they cut agents off', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  const frameId = (await outside.read('/frame')).frame.id, assign = team => outside.request('assign_claim', { claim: 'CLM-1042', team }, frameId);
  expect(await assign('Motor')).toMatchObject({ status: 'completed' });

  await Promise.all([page.waitForResponse('**/tab/cut-off'), page.getByRole('button', { name: 'Cut off' }).click()]);
  await page.reload();
  expect(await assign('Fraud')).toMatchObject({ status: 'denied', reason: 'the user cut outside agents off' });
  expect((await teams(demo))[0]).toBe('Motor');
  await Promise.all([page.waitForResponse('**/tab/let-in'), outside.allow()]);
  expect(await assign('Fraud')).toMatchObject({ status: 'completed' });
});

test('a new key reaches no visitor unless it is told to, and its first commands all run', async ({ demo, outside, baseURL }) => {
  await demo.open('/claims');
  await outside.allow();
  const agent = new Agent(baseURL, `bot-${outside.session}`, 'read,request', {}, []);
  expect(await agent.call('/frame')).toMatchObject({ frame: null });
  await expect(outside.read('/frame', agent)).rejects.toThrow('404');
  const assign = () => agent.call('/actions/request', { actionId: 'assign_claim', input: { claim: 'CLM-1042', team: 'Motor' } });
  expect((await Promise.all(Array.from({ length: 20 }, assign))).map(({ result }) => result.status)).toEqual(Array(20).fill('completed'));
  expect((await teams(demo))[0]).toBe('Intake');
});
