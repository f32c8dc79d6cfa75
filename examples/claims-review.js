// An outside agent's whole flow against the demo: inspect, request, approve, replay.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from '../end2end/support/browser.js';
import { Server } from '../end2end/support/server.js';

const output = process.argv[2] ?? 'examples/replays/claims-review.json';
const server = await Server.start();
const browser = await chromium.launch(launchOptions());
try {
  // The user opens the desk, and lets outside agents in.
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(`${server.url}/claims`);
  await page.getByRole('switch', { name: 'Allow outside agents' }).click();
  await page.getByText('Outside agents can use this tab').waitFor();

  const agent = server.agent('claims-agent', 'read,request'), supervisor = server.agent('supervisor', 'approve');
  const { frame, actions } = await agent.call('/inspect');
  console.log(`Inspected ${frame.id}: ${actions.map(action => action.id).join(', ')}`);

  const { result: requested } = await agent.call('/actions/request', { actionId: 'approve-payout', frameId: frame.id });
  assert.equal(requested.status, 'awaiting_approval', requested.reason);
  console.log(`Requested approve-payout: ${requested.status}`);

  const { result } = await supervisor.call('/actions/approve', { approvalId: requested.approvalId, approved: true });
  assert.equal(result.status, 'completed', result.reason);
  console.log(`Approved it: ${result.status}, ${JSON.stringify(result.output)}`);

  writeFileSync(output, `${JSON.stringify((await agent.call('/replay')).replay)}\n`);
  console.log(`Wrote ${output}`);
} finally {
  await browser.close();
  await server.remove();
}
