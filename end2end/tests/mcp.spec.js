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
  test(`the ${line} MCP client uses the tools for single actions, and checks each result against its schema`, async ({ demo, outside }) => {
    await demo.open('/claims');
    await outside.allow();
    const [agent, approver] = [await connect(outside.agent, sdk), await connect(outside.approver, sdk)];
    const call = ({ client }, tool, args) => client.callTool({ name: `usher_${tool}`, arguments: { sessionId: outside.session, ...args } });
    expect(agent.tools.map(({ name, annotations }) => [name, annotations.readOnlyHint, annotations.destructiveHint])).toEqual([
      ['usher_ask', false, true], ['usher_inspect_frame', true, false], ['usher_list_actions', true, false], ['usher_request_action', false, true], ['usher_get_trace', true, false], ['usher_get_replay', true, false],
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

test('usher_ask does a whole task through the gate, and tells nothing that a field holds', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  const { client } = await connect(outside.agent);
  const ask = async goal => (await client.callTool({ name: 'usher_ask', arguments: { sessionId: outside.session, goal } })).structuredContent;
  expect(await ask('turn on compact layout and dark theme')).toEqual({ status: 'completed', actions: 3 });
  expect(await demo.settings()).toEqual({ compact_layout: 'true', dark_theme: 'true' });
  expect((await outside.lastAction()).request).toMatchObject({ actor: 'ops-bot', via: 'mcp' });
  expect(await ask('is dark theme on?')).toMatchObject({ status: 'answered', message: '“Dark theme” is on.' });
  expect(JSON.stringify(await ask('what is my approval limit?'))).not.toContain('5000');

  await page.getByRole('link', { name: 'Today' }).click();
  const asked = await ask('delete the plumber task');
  expect([asked.status, Object.keys(await demo.tasks()).length]).toEqual(['awaiting_approval', 6]);
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect.poll(async () => Object.keys(await demo.tasks()).length).toBe(5);
  await expect(demo.turns).toHaveCount(0);
});

test('an agent reads the page\'s text, but for what is typed or hidden from agents', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  await outside.allow();
  await page.getByRole('textbox', { name: 'Note' }).fill('A private remark');
  const read = async query => (await outside.agent.call(`/frame?sessionId=${outside.session}&format=compact${query}`)).text;
  expect(await read('')).not.toContain('six skylights');
  expect(await read('&text=true')).toContain('Hail broke six skylights over the workshop.');
  expect(await read('&text=true')).not.toMatch(/private remark|sample agent/);
});

test('a newcomer makes a key in the page, and gets from the first screen to an approved request', async ({ demo, page, outside, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await demo.open();
  await page.getByRole('link', { name: 'Try an outside agent' }).click();
  await outside.allow();
  await page.getByRole('textbox', { name: 'Name of your agent' }).fill('helper');
  await page.getByRole('button', { name: 'Make a key' }).dblclick();
  await page.getByRole('button', { name: 'Copy' }).click();
  await expect(page.getByText('Copied.')).toBeVisible();
  const { url, headers } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).mcpServers.usher;
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  expect((await client.callTool({ name: 'usher_ask', arguments: { goal: 'Approve the payout' } })).structuredContent.status).toBe('awaiting_approval');
  await page.getByRole('button', { name: 'Play the supervisor' }).click();
  await expect.poll(() => demo.rows('claim', 'payouts')).toEqual([['CLM-1042']]);
  await page.getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByRole('button', { name: 'Revoke' })).toHaveCount(0);
  await expect(client.listTools()).rejects.toThrow();
});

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

test('a WebMCP tool covers an action in rows, and does nothing once its call is cancelled', async ({ demo, page, outside }) => {
  await demo.open('/claims');
  test.skip(!await page.evaluate(() => 'modelContext' in document), 'this Chromium has no WebMCP');
  // The page keeps each tool as Usher registers it, since the browser shows only some of it.
  await page.evaluate(() => {
    const context = document.modelContext, register = context.registerTool.bind(context);
    context.registerTool = (tool, options) => register((window.tools ??= {})[tool.name] = tool, options);
  });
  await outside.allow();
  await page.getByRole('link', { name: 'Today' }).click();
  await page.waitForFunction(() => window.tools?.['tick-task']);
  const tick = (words, isCancelled) => page.evaluate(([words, isCancelled]) => {
    const tool = window.tools['tick-task'], row = tool.inputSchema.properties.row.enum.find(row => row.includes(words)), call = new AbortController();
    const result = tool.execute({ row }, { signal: call.signal });
    if (isCancelled) call.abort();
    return result;
  }, [words, isCancelled]);
  expect(await page.evaluate(() => window.tools['tick-task'].outputSchema.required)).toEqual(['status']);
  expect((await tick('hail', true)).status).toBe('failed');
  expect((await tick('police')).status).toBe('completed');
  expect(await demo.tasks()).toMatchObject({ 'Review the hail damage photos': 'High', 'Request the police report': 'done' });
});
