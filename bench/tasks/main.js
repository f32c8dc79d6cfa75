// Plays whole tasks or conversations on real apps that are left out of training: main.js SUITE [APP…] [-v] [--only PATTERN]
import { spawn } from 'node:child_process';
import { parseArgs } from 'node:util';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, Server } from '../../end2end/support/server.js';
import { contextFor, withBrowser } from '../../training/capture/browser.mjs';
import { playConversation, playTask } from './judge.js';
import { User } from './user.js';

const APPS = ['kanboard', 'ihatemoney', 'wagtail', 'syncthing'];
const { values: { verbose, only }, positionals: [suite, ...named] } = parseArgs({
  allowPositionals: true, options: { verbose: { type: 'boolean', short: 'v' }, only: { type: 'string', default: '' } },
});

/** The first start installs the app. */
async function serve(name, { origin }) {
  const script = spawn(`training/capture/apps/${name}.sh`, { cwd: ROOT, stdio: 'ignore', detached: true });
  while (!await fetch(origin).then(() => true, () => false)) {
    if (script.exitCode !== null) throw new Error(`${name} did not start`);
    await sleep(500);
  }
  return () => script.exitCode === null && process.kill(-script.pid);
}

async function decider(server) {
  const cookie = (await fetch(server.url)).headers.get('set-cookie').split(';')[0];
  const headers = { cookie, origin: server.url, 'content-type': 'application/json' };
  return async request => {
    const reply = await fetch(`${server.url}/api/usher/decisions`, { method: 'POST', headers, body: JSON.stringify(request) });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  };
}

async function playApp(browser, name, decide) {
  const app = await import(`./apps/${name}.js`), cases = (await import(`./${suite}/${name}.js`)).default;
  const stop = await serve(name, app), results = [];
  try {
    const signingIn = await contextFor(browser, app.origin);
    await app.signIn(await signingIn.newPage());
    const session = await signingIn.storageState();
    await signingIn.close();
    await app.prepare();
    const before = await app.saved();
    for (const one of cases.filter(one => new RegExp(only).test(one.goal ?? `${one.kind} ${one.turns[0].say}`))) {
      const user = await User.arrive(browser, app, session, decide, one);
      const result = await (one.turns ? playConversation : playTask)(user, app, before, one);
      results.push({ ...result, name, kind: one.kind });
      if (verbose && !result.isRight) console.log([`${name}${result.isFalseDone ? ', false "done"' : ''}`, ...user.log, ...result.wrong].join('\n  '));
      await user.context.close();
      await app.reset();
    }
  } finally {
    stop();
  }
  return results;
}

const server = await Server.start({ USHER_DECIDER_DEADLINE_MS: '60000' });
try {
  const decide = await decider(server);
  const results = (await withBrowser(browser => Promise.all((named.length ? named : APPS).map(name => playApp(browser, name, decide))))).flat();
  const groups = new Set([...results.map(one => one.kind).sort(), ...results.map(one => one.name), 'all']);
  for (const group of groups) {
    const some = results.filter(one => [one.kind, one.name, 'all'].includes(group)), count = holds => some.filter(holds).length;
    console.log(`${group.padEnd(14)} ${count(one => one.isRight)} of ${some.length} right, ${count(one => one.wrong.length)} with a wrong write, ${count(one => one.isFalseDone)} falsely done`);
  }
} finally {
  await server.remove();
}
