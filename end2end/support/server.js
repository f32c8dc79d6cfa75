// Runs the demo's server on data of its own, and calls its gateway. Tests, benchmarks and examples share this.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PROGRAM = process.env.USHER_SERVER ?? 'target/debug/server';

/** @param {string[]} args @param {NodeJS.ProcessEnv} [env] */
export const cli = (args, env = {}) => execFileSync(PROGRAM, args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } });

/** A holder of a new key. */
export class Agent {
  /** @param {string} url @param {string} subject @param {string} scopes @param {NodeJS.ProcessEnv} [env] @param {string[]} [reach] */
  constructor(url, subject, scopes, env, reach = ['--all-users']) {
    this.url = url;
    this.key = cli(['keys', 'add', '--subject', subject, '--scopes', scopes, ...reach], env).trim().split('\n').at(-1);
  }

  /** @param {string} path @param {object} [body] */
  async call(path, body, url = this.url) {
    const response = await fetch(`${url}/gateway${path}`, { method: body ? 'POST' : 'GET', body: body && JSON.stringify(body), headers: { authorization: `Bearer ${this.key}` } });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export class Server {
  /** @param {NodeJS.ProcessEnv} [env] */
  static async start(env = {}) {
    const server = new Server(), address = env.LEPTOS_SITE_ADDR ?? `127.0.0.1:${await freePort()}`;
    server.url = `http://${address}`;
    server.data = env.USHER_DATA_DIR ? undefined : mkdtempSync(join(tmpdir(), 'usher-'));
    const site = process.env.LEPTOS_SITE_ROOT ?? 'target/test-site';
    server.env = { LEPTOS_OUTPUT_NAME: 'demo', LEPTOS_SITE_ROOT: site, LEPTOS_SITE_ADDR: address, USHER_DATA_DIR: server.data, ...env };
    await server.run();
    return server;
  }

  async run() {
    const child = this.process = spawn(PROGRAM, { cwd: ROOT, env: { ...process.env, ...this.env }, stdio: ['ignore', 'pipe', 'inherit'] });
    const reap = () => child.kill('SIGKILL');
    process.on('exit', reap);
    this.ended = once(child, 'exit').then(() => process.off('exit', reap));
    await new Promise((ready, failed) => {
      createInterface(child.stdout).on('line', line => line.includes('listening on') && ready());
      this.ended.then(() => failed(new Error('the server did not start')));
    });
  }

  async kill() {
    this.process.kill('SIGKILL');
    await this.ended;
  }

  async remove() {
    await this.kill();
    if (this.data) rmSync(this.data, { recursive: true });
  }

  /** @param {string} subject @param {string} scopes */
  agent(subject, scopes) {
    return new Agent(this.url, subject, scopes, this.env);
  }
}
