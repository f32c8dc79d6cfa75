import { test as base, expect } from './demo.js';
import { Agent } from './server.js';

export { expect };

/** An agent and an approver, aimed at this test's own tab. */
export class Outside {
  constructor(page, agent, approver) {
    Object.assign(this, { page, agent, approver, sockets: 0, switch: page.getByRole('switch', { name: 'Allow outside agents' }) });
    page.on('request', request => request.url().endsWith('/tab/request') && (this.session = request.postDataJSON().session));
    page.on('websocket', socket => socket.url().includes('/gateway/') && ++this.sockets && socket.on('framesent', ({ payload }) => (this.session = JSON.parse(payload).hello?.session ?? this.session)));
  }

  async allow() {
    await this.switch.click();
    await this.connected();
  }

  connected() {
    return expect(this.page.locator('[data-usher-presence=connected]')).toBeVisible();
  }

  read(path, reader = this.agent) {
    return reader.call(`${path}?sessionId=${this.session}`);
  }

  async request(actionId, input, frameId) {
    frameId ??= (await this.read('/frame')).frame.id;
    return (await this.agent.call('/actions/request', { actionId, frameId, input })).result;
  }

  async approve({ approvalId }) {
    return (await this.approver.call('/actions/approve', { approvalId, approved: true })).result;
  }

  async lastAction() {
    return (await this.read('/replay', this.approver)).replay.actions.at(-1);
  }
}

export const test = base.extend({
  outside: async ({ page, baseURL }, use) => use(new Outside(page, new Agent(baseURL, 'ops-bot', 'read,request'), new Agent(baseURL, 'supervisor', 'admin'))),
});
