// Times the same calls against a short trace and a long one, by turns.
import assert from 'node:assert/strict';
import { Server } from '../../end2end/support/server.js';
import { UNLIMITED, percentile } from './load.js';
import { Tab } from './tab.js';

/** A server whose one session has this many events, all from real requests. @param {number} events */
async function filled(events) {
  const server = await Server.start(UNLIMITED), [tab] = await Tab.open([server.url], 1), agent = server.agent('load', 'read,request');
  const { frameId } = await agent.call('/frame?format=compact');
  const request = () => agent.call('/actions/request', { actionId: 'agent-note', frameId, input: { value: 'seen' }, idempotencyKey: crypto.randomUUID() });
  await Promise.all(Array.from({ length: 4 }, async () => {
    for (let sent = 0; sent < events / 8; sent++) await request();
  }));
  assert.equal((await agent.call('/trace?limit=1')).page.total, events);
  return { server, tab, calls: { request, inspect: () => agent.call('/inspect'), trace: () => agent.call('/trace'), replay: () => agent.call('/replay') } };
}

/** @param {{events: [number, number], rounds: number}} size */
export async function growth({ events, rounds }) {
  const stores = [await filled(events[0]), await filled(events[1])], found = { events };
  for (const name of Object.keys(stores[0].calls)) {
    const times = [[], []];
    for (let round = 0; round < 2 * rounds; round++) {
      const start = performance.now();
      await stores[round % 2].calls[name]();
      times[round % 2].push(performance.now() - start);
    }
    const medianMs = times.map(each => percentile(each, 0.5));
    found[name] = { medianMs, ratio: Number((medianMs[1] / medianMs[0]).toFixed(2)) };
  }
  for (const { server, tab } of stores) {
    tab.close();
    await server.remove();
  }
  return found;
}
