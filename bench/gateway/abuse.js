// Sends bad input again and again, and reports each refusal, its time, and the memory that it all cost.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Server } from '../../end2end/support/server.js';
import { UNLIMITED, memory, percentile } from './load.js';
import { openSocket, signIn } from './tab.js';

/** @param {{repeats: number}} size */
export async function abuse({ repeats }) {
  const server = await Server.start(UNLIMITED), agent = server.agent('load', 'read,request'), cookie = await signIn(server.url);
  const post = body => async () => {
    const response = await fetch(`${server.url}/gateway/actions/request`, { method: 'POST', body, headers: { authorization: `Bearer ${agent.key}` } });
    return `${response.status} ${(await response.json()).error}`;
  };
  const join = async () => {
    const socket = openSocket(server.url, cookie).on('error', () => {});
    await once(socket, 'open');
    socket.send(JSON.stringify({ hello: { session: crypto.randomUUID(), isOpen: true } }));
    await once(socket, 'message');
    return socket;
  };
  const closing = socket => new Promise(closed => socket.on('close', (code, reason) => closed(`${code} ${reason}`)));
  const send = text => async () => {
    const socket = await join();
    socket.send(text);
    return closing(socket);
  };
  const stopReading = async () => {
    const socket = await join(), closed = closing(socket);
    socket.pause();
    const looks = await Promise.all(Array.from({ length: 200 }, () => agent.call('/frame')));
    assert(looks.every(look => look.frame === null));
    socket.resume();
    return closed;
  };
  const cases = [
    ['oversized body', post(' '.repeat(100_000)), /^400 .*larger/],
    ['nested body', post(`{"input":${'['.repeat(60_000)}`), /^400 .*recursion/],
    ['malformed body', post('{"actionId":'), /^400 .*not valid/],
    // The server hangs up with most of it unread, so the reset may overtake the reason.
    ['oversized message', send(' '.repeat(20 << 20)), /^1009 .*too long|^1006/],
    ['nested message', send(`{"done":{"report":{"output":${'['.repeat(100_000)}`), /^4400 .*recursion/],
    ['dense message', send(`{"observed":{"frame":{"nodes":[${'{},'.repeat(1_000_000)}`), /^4400 .*objects/],
    ['malformed message', send('{'), /^4400 .*malformed/],
    ['tab that stops reading', stopReading, /^4408 /, 1],
  ];
  const before = memory(server), found = {};
  for (const [name, attempt, expected, count = repeats] of cases) {
    const times = [];
    for (let round = 0; round < count; round++) {
      const start = performance.now(), refusal = await attempt();
      times.push(performance.now() - start);
      assert.match(refusal, expected, `${name}: ${refusal}`);
      found[name] = `${percentile(times, 0.5)} ms: ${refusal}`;
    }
  }
  found.memoryGrewMb = Math.round((memory(server) - before) / 1024);
  await server.remove();
  return found;
}
