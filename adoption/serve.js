import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';

/** Runs an app's server until this process ends, and gives its address. @param {string} program @param {string} site @param {string[]} [args] */
export async function serve(program, site, args = []) {
  const env = { ...process.env, LEPTOS_OUTPUT_NAME: basename(program), LEPTOS_SITE_ROOT: site, LEPTOS_SITE_ADDR: '127.0.0.1:0' };
  const server = spawn(program, args, { cwd: site, env, stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill());
  return `http://${String(await once(server.stdout, 'data')).trim().split(' ').at(-1)}`;
}
