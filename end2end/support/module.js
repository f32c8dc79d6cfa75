import { test as base, expect } from '@playwright/test';

export { expect };

/**
 * `show(html)` opens a page on the server's origin with the module as `usher`, and these helpers:
 * `root()`, `$(selector)`, `inspector`, `named(name)` and `script(...names)`, a decider that picks controls by name and vouches for each.
 */
export const test = base.extend({
  show: async ({ page }, use) => {
    await use(async html => {
      const body = `<!doctype html><meta charset="utf-8">${html.includes('id="root"') ? html : `<main id="root">${html}</main>`}`;
      await page.route('**/fixture*', route => route.fulfill({ body, contentType: 'text/html' }));
      await page.goto('/fixture');
      await page.evaluate(installHelpers);
    });
  },
});

/** One turn with the real model, for a user who agrees to every confirmation. */
export const run = (page, goal) => page.evaluate(async goal => {
  const { usher, root } = globalThis;
  globalThis.agent ??= usher.createUsher({ root, decide: usher.createHttpDecider('/api/usher/decisions'), confirm: () => true });
  const { reason, remark, candidates } = await globalThis.agent.run(goal);
  return { reason, remark, offers: candidates.map(offer => offer.name) };
}, goal);

export async function installHelpers() {
  globalThis.usher = await import('/usher/usher.js');
  globalThis.$ = selector => document.querySelector(selector);
  globalThis.root = () => document.getElementById('root');
  globalThis.inspector = usher.createInspector({ root });
  globalThis.named = name => inspector.inspect().find(control => (control.name || control.hint) === name);
  globalThis.requests = [];
  globalThis.script = (...names) => async request => {
    requests.push(request);
    const name = names.shift();
    const target = request.controls.find(control => control.name === name)?.id;
    return name ? { outcome: 'selected', target, probability: 1, harmless: [target] } : { outcome: 'completed', probability: 1 };
  };
}
