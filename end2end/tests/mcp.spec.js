// MCP through both lines of the official TypeScript client, and WebMCP through Chromium's own.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { launchOptions } from '../support/browser.js';
import { expect, test } from '../support/outside.js';
import { Agent, Server } from '../support/server.js';

test.use({ launchOptions: { ...launchOptions(), args: [...launchOptions().args, '--enable-features=WebMCP'] }, reducedMotion: 'reduce' });

const CURRENT = [Client, StreamableHTTPClientTransport, { versionNegotiation: { mode: 'auto' } }];

async function connect({ url, key }, [Connection, Transport, options] = CURRENT) {
  const client = new Connection({ name: 'test', version: '1' }, options);
  await client.connect(new Transport(new URL(`${url}/gateway/mcp`), { requestInit: { headers: { authorization: `Bearer ${key}` } } }));
  return { client, tools: (await client.listTools()).tools };
}

for (const [line, sdk] of [['current', CURRENT], ['older', [OlderClient, OlderTransport]]]) {
  test(`the ${line} MCP client uses all six tools, and checks each result against its schema`, async ({ demo, outside }) => {
    await demo.open('/claims');
    await outside.allow();
    const [agent, approver] = [await connect(outside.agent, sdk), await connect(outside.approver, sdk)];
    const call = ({ client }, tool, args) => client.callTool({ name: `usher_${tool}`, arguments: { sessionId: outside.session, ...args } });
    expect(agent.tools.map(({ name, annotations }) => [name, annotations.readOnlyHint, annotations.destructiveHint])).toEqual([
      ['usher_inspect_frame', true, false], ['usher_list_actions', true, false], ['usher_request_action', false, true], ['usher_get_trace', true, false], ['usher_get_replay', true, false],
    ]);
    const inspected = await call(agent, 'inspect_frame'), frameId = inspected.structuredContent.frame.id;
    expect(JSON.parse(inspected.content[0].text)).toEqual(inspected.structuredContent);
    expect((await call(agent, 'list_actions', { format: 'compact' })).structuredContent.actions.map(action => action.id)).toContain('approve-payout');
    expect(await call(agent, 'request_action', { actionId: 'nothing', frameId })).toMatchObject({ isError: true, structuredContent: { result: { status: 'not_found' } } });
    expect(await call(agent, 'request_action', { actionId: 7 })).toMatchObject({ isError: true });
    await expect(call(agent, 'pay')).rejects.toMatchObject({ code: -32602 });

    const { approvalId, status } = (await call(agent, 'request_action', { actionId: 'approve-payout', frameId, approved: true })).structuredContent.result;
    expect([status, (await call(agent, 'approve_action', { approvalId, approved: true })).isError]).toEqual(['awaiting_approval', true]);
    expect(await call(approver, 'approve_action', { approvalId, approve: false })).toMatchObject({ isError: true });
    expect(await demo.rows('claim', 'payouts')).toEqual([]);
    expect(await call(approver, 'approve_action', { approvalId, approved: true })).toMatchObject({ isError: false, structuredContent: { result: { status: 'completed' } } });
    expect(await demo.rows('claim', 'payouts')).toEqual([['CLM-1042']]);
    expect((await call(agent, 'get_trace')).structuredContent.trace.events.at(-2)).toMatchObject({ status: 'approved', actor: 'supervisor' });
    expect((await call(agent, 'get_replay')).structuredContent.replay.actions.at(-1).request).toMatchObject({ actor: 'ops-bot', via: 'mcp' });
  });
}

test('MCP refuses a bad key and a foreign origin, and its prefix can be Geometra\'s', async ({ baseURL }) => {
  const post = async headers => (await fetch(`${baseURL}/gateway/mcp`, { method: 'POST', body: '{}', headers })).status;
  const authorization = `Bearer ${new Agent(baseURL, 'ops-bot', 'read').key}`;
  expect([await post({}), await post({ authorization: 'Bearer wrong' }), await post({ authorization, origin: 'https://other.example' })]).toEqual([401, 401, 403]);

  const server = await Server.start({ USHER_GATEWAY_MCP_PREFIX: 'geometra_gateway_' });
  expect((await connect(server.agent('lee', 'approve'))).tools.map(tool => tool.name)).toEqual(['geometra_gateway_approve_action']);
  await server.remove();
});

test('WebMCP has the page\'s actions while agents are allowed, behind the same gate', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  test.skip(!await page.evaluate(() => 'modelContext' in document), 'this Chromium has no WebMCP');
  const names = () => page.evaluate(async () => (await document.modelContext.getTools()).map(tool => tool.name).sort());
  const call = (name, input) => page.evaluate(async ([name, input]) => {
    const tool = (await document.modelContext.getTools()).find(tool => tool.name === name);
    return JSON.parse(await document.modelContext.executeTool(tool, input));
  }, [name, input]);
  expect(await names()).toEqual([]);
  await outside.allow();
  await expect.poll(names).toEqual(['agent-note', 'approve-payout', 'reject-claim', 'request-evidence']);
  expect(await call('approve-payout', {})).toMatchObject({ status: 'awaiting_approval' });
  expect(await call('request-evidence', { document: 'Passport' })).toMatchObject({ status: 'denied' });
  expect(await call('request-evidence', { document: 'Photos' })).toMatchObject({ status: 'completed' });
  expect([(await outside.lastAction()).request.via, await demo.rows('claim', 'payouts')]).toEqual(['webmcp', []]);
  await expect.poll(names).toEqual(['agent-note', 'mark-ready', 'reject-claim']);
  await page.getByRole('button', { name: 'Cut off' }).click();
  await expect.poll(names).toEqual([]);
});
