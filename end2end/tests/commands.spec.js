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

  expect((await new Agent(baseURL, `ops-bot@${visitor}`, 'request').call('/actions/request', request)).result.status).toBe('completed');
  await expect(page.getByRole('region', { name: 'Claim CLM-1042' })).toContainText('Motor');
});
