// Agents that request, approve and retry without pause, and the audit of what they were told.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cli } from '../../end2end/support/server.js';

/** The harness is one client, which would meet the limits for one key and one user. */
export const UNLIMITED = { USHER_GATEWAY_REQUESTS_PER_SECOND: '100000', USHER_STORE_MAX_MEGABYTES_PER_USER: '10000' };

/** @param {number[]} times @param {number} share */
export const percentile = (times, share) => Number(times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1));

/** Resident memory in kB, now or at its peak. @param {any} server @param {'VmRSS' | 'VmHWM'} [measure] */
export const memory = (server, measure = 'VmRSS') => Number(readFileSync(`/proc/${server.process.pid}/status`, 'utf8').match(new RegExp(`${measure}:\\s+(\\d+)`))[1]);

/** @param {() => boolean} holds */
export async function until(holds) {
  for (let waited = 0; !holds(); waited++) await sleep(20, assert(waited < 6_000, `never: ${holds}`));
}

export class Load {
  acknowledged = new Map();
  statuses = {};
  times = [];
  retries = 0;

  /** @param {any[]} servers @param {import('./tab.js').Tab[]} tabs @param {number} agents */
  constructor(servers, tabs, agents) {
    Object.assign(this, { servers, tabs, agent: servers[0].agent('load', 'read,request'), approver: servers[0].agent('supervisor', 'admin') });
    this.workers = Array.from({ length: agents }, async () => {
      for (let turn = 0; !this.isStopping; turn++) await this.#act(tabs[Math.floor(Math.random() * tabs.length)], turn % 3 === 2);
    });
  }

  /** Sends the same call to any replica until one answers. */
  async #call(who, path, body) {
    for (;;) {
      try {
        const reply = await who.call(path, body, this.servers[Math.floor(Math.random() * this.servers.length)].url);
        for (const event of reply.result?.trace.events ?? []) this.acknowledged.set(event.id, event.hash);
        return reply;
      } catch (error) {
        // A call that queued behind one for a killed replica's tab is told to try again.
        if (!(error instanceof TypeError || String(error).includes('waiting for this tab'))) throw error;
        this.retries++;
        await sleep(30);
      }
    }
  }

  async #act({ session }, needsApproval) {
    const { frameId } = await this.#call(this.agent, `/frame?format=compact&sessionId=${session}`), idempotencyKey = crypto.randomUUID();
    if (!frameId) return sleep(30);
    const action = needsApproval ? { actionId: 'approve-payout' } : { actionId: 'agent-note', input: { value: idempotencyKey } };
    const start = performance.now(), { result } = await this.#call(this.agent, '/actions/request', { ...action, frameId, idempotencyKey });
    if (result.status === 'completed') this.times.push(performance.now() - start);
    const approve = async () => (await this.#call(this.approver, '/actions/approve', { approvalId: result.approvalId, approved: true })).result;
    for (const { status } of result.approvalId ? await Promise.all([approve(), approve()]) : [result]) this.statuses[status] = (this.statuses[status] ?? 0) + 1;
  }

  /** Stops, and holds the stored trace to what agents were told and what tabs ran. */
  async audit() {
    this.isStopping = true;
    await Promise.all(this.workers);
    const stored = new Map(), found = { actionsRun: 0, runTwice: 0, runUnrecorded: 0 };
    for (const tab of this.tabs) {
      const released = new Set();
      for (let after = 0; after !== undefined;) {
        const { trace, page } = await this.#call(this.approver, `/trace?sessionId=${tab.session}&limit=1000&after=${after}`);
        for (const event of trace.events) stored.set(event.id, event.hash);
        for (const event of trace.events.filter(event => event.outcome === 'running')) released.add(event.replayId);
        after = page.after;
      }
      tab.close();
      found.actionsRun += tab.orders.length;
      found.runTwice += tab.orders.length - new Set(tab.orders.map(order => order.input?.value ?? order.action)).size;
      found.runUnrecorded += tab.orders.filter(order => !released.has(`${tab.session}:replay:${order.action}`)).length;
    }
    const lost = [...this.acknowledged].filter(([id, hash]) => stored.get(id) !== hash).length;
    assert(found.actionsRun > 0 && this.retries > 0, 'the load did not meet a dead server');
    assert.deepEqual([lost, found.runTwice, found.runUnrecorded], [0, 0, 0]);
    const chain = cli(['trace', 'verify'], this.servers[0].env).trim();
    return { acknowledgedEvents: this.acknowledged.size, lost, ...found, retries: this.retries, statuses: this.statuses, chain };
  }
}
