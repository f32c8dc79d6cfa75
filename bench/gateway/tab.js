// A simulated tab. It shows the example packet's real frames, and runs every order that it gets, even a repeated one.
import { readFileSync } from 'node:fs';
import WebSocket from 'ws';
import { ROOT } from '../../end2end/support/server.js';

const [example] = JSON.parse(readFileSync(`${ROOT}/examples/replays/claims-review.json`, 'utf8')).actions;
const frameOf = ({ geometry }) => ({ ...geometry, actions: [], nodes: geometry.nodes.map(node => ({ ...node, action: undefined })) });
const [READY, PAID] = [example.frameBefore, example.frameAfter].map(frameOf);
const TABS_PER_USER = 40;

/** A visitor's cookie. @param {string} url */
export const signIn = async url => (await fetch(`${url}/audit`)).headers.get('set-cookie').split(';')[0];

/** @param {string} url @param {string} cookie */
export const openSocket = (url, cookie) => new WebSocket(`${url.replace('http', 'ws')}/gateway/tab/socket`, { headers: { cookie, origin: url } });

export class Tab {
  /** @type {{action: number, input: any}[]} */
  orders = [];
  #unrecorded = new Map();

  /** @param {string[]} urls Replicas, of which it takes the next whenever it reconnects. @param {number} count */
  static async open(urls, count) {
    const tabs = [];
    while (tabs.length < count) {
      const cookie = await signIn(urls[0]), first = tabs.length;
      tabs.push(...Array.from({ length: Math.min(TABS_PER_USER, count - first) }, (_, at) => new Tab(urls, cookie, first + at)));
      await Promise.all(tabs.slice(first).map(tab => tab.joined));
    }
    return tabs;
  }

  /** @param {string[]} urls @param {string} cookie @param {number} turn */
  constructor(urls, cookie, turn) {
    Object.assign(this, { urls, cookie, turn, session: crypto.randomUUID() });
    this.joined = new Promise(joined => this.#connect(joined));
  }

  #connect(joined) {
    if (this.isClosed) return;
    const socket = this.socket = openSocket(this.urls[this.turn++ % this.urls.length], this.cookie), say = message => socket.send(JSON.stringify(message));
    socket.on('open', () => say({ hello: { session: this.session, isOpen: true } }));
    socket.on('error', () => {});
    socket.on('close', () => {
      this.isConnected = false;
      setTimeout(() => this.#connect(joined), 100 + 200 * Math.random());
    });
    socket.on('message', text => {
      const { welcome, observe, run, recorded } = JSON.parse(text);
      if (welcome) {
        joined(this.isConnected = true);
        this.#unrecorded.forEach(done => say(done));
      }
      if (observe) say({ observed: { token: observe.token, frame: READY } });
      if (recorded) this.#unrecorded.delete(recorded.action);
      if (!run) return;
      this.orders.push({ action: run.action, input: run.input });
      const result = run.target.id === 'approve-payout' ? { frame: PAID, output: example.output } : { frame: READY };
      this.#unrecorded.set(run.action, { done: { action: run.action, report: { invoked: true, ...result } } });
      say(this.#unrecorded.get(run.action));
    });
  }

  close() {
    this.isClosed = true;
    this.socket.terminate();
  }
}
