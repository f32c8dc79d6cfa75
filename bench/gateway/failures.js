// Kills servers under load.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, Server } from '../../end2end/support/server.js';
import { Load, UNLIMITED, memory, percentile, until } from './load.js';
import { Tab } from './tab.js';

const AGENTS = 8;

/** @param {{kills: number}} size */
export async function crashes({ kills }) {
  const server = await Server.start(UNLIMITED), load = new Load([server], await Tab.open([server.url], 12), AGENTS);
  for (let kill = 0; kill < kills; kill++) {
    const before = load.times.length;
    await until(() => load.times.length > before + 5);
    await sleep(400 * Math.random());
    await server.kill();
    await server.run();
  }
  const found = { kills, ...await load.audit() };
  await server.remove();
  return found;
}

/** @param {{tabs: number, seconds: number}} size */
export async function replicas({ tabs: count, seconds }) {
  const postgres = spawn('scripts/postgres', { cwd: ROOT, stdio: ['pipe', 'pipe', 'inherit'] });
  const [url] = await once(createInterface(postgres.stdout), 'line'), env = { ...UNLIMITED, USHER_STORE_URL: url };
  const survivor = await Server.start(env), victim = await Server.start({ ...env, USHER_DATA_DIR: survivor.data });
  const servers = [survivor, victim], used = () => memory(survivor) + memory(victim);
  const idle = used(), tabs = await Tab.open(servers.map(server => server.url), count), joined = used();
  const load = new Load(servers, tabs, AGENTS);
  const latency = async () => {
    load.times = [];
    await sleep(1_000 * seconds);
    await until(() => load.times.length > 0);
    return { requests: load.times.length, median: percentile(load.times, 0.5), p99: percentile(load.times, 0.99) };
  };
  const withBoth = await latency(), loaded = used(), killedAt = performance.now();
  await victim.kill();
  await sleep(50);
  await until(() => tabs.every(tab => tab.isConnected));
  const rejoinedMs = Math.round(performance.now() - killedAt), withOne = await latency();
  const kilobytesPerTab = { joined: Math.round((joined - idle) / count), underLoad: Math.round((loaded - idle) / count) };
  const found = { tabs: count, kilobytesPerTab, requestMs: { withBoth, withOne }, rejoinedMs, ...await load.audit() };
  await survivor.remove();
  postgres.stdin.end();
  await once(postgres, 'exit');
  return found;
}
