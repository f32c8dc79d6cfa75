// A user of Usher's ES module on a real app, who agrees to whatever is asked and follows a run across page loads.
import { contextFor } from '../../training/capture/browser.mjs';

const PATIENCE_MS = 90_000;

function install() {
  if (window !== top) return;
  const ready = new Promise(done => addEventListener('load', done)).then(async () => {
    const { createUsher } = await import('/__usher/usher.js');
    const decide = request => window.decide(request);
    return createUsher({ root: () => document.body, decide, confirm: () => true });
  });
  const report = work => work.then(
    result => result && window.ended({ ...result, actions: undefined }),
    error => window.ended({ reason: 'error', error: error.message, candidates: [] }));
  // Scripts often draw the rest of a page just after it has loaded.
  const resumed = report(ready.then(usher => new Promise(done => setTimeout(done, 150)).then(() => usher.resume())));
  window.start = (method, argument) => void report(resumed.then(() => ready).then(usher => usher[method](argument)));
}

export const textOf = ({ name, hint, within = [], value }) => `${name || hint || ''} | ${within.join(' > ')}${value === undefined ? '' : ` = ${value}`}`;

export class User {
  /** What each decision was, for reading a failure. */
  log = [];

  static async arrive(browser, app, storageState, decide, { start = app.home, open = [] }) {
    const user = new User();
    user.context = await contextFor(browser, app.origin, { storageState });
    await user.context.exposeFunction('ended', result => user.end?.(result));
    await user.context.exposeFunction('decide', async request => user.#note(request, await decide(request)));
    await user.context.addInitScript(install);
    user.page = await user.context.newPage();
    user.page.on('dialog', dialog => dialog.accept());
    await user.page.goto(start);
    for (const selector of ['', ...open]) {
      if (selector) await user.page.locator(`${selector} >> visible=true`).first().click({ timeout: 10_000 });
      await user.page.waitForTimeout(Math.max(app.pause, selector ? 700 : 0));
    }
    return user;
  }

  #note(request, decision) {
    const named = ({ target, fill, probability }) =>
      `${textOf(request.controls.find(control => control.id === target)).slice(0, 70)} ${fill ? JSON.stringify(fill) : ''} ${probability.toFixed(2)}`;
    const { outcome, probability, candidates = [], target, explore, seek, talk, question } = decision;
    const hints = JSON.stringify({ explore: request.controls.find(control => control.id === explore)?.name, seek, talk, question });
    this.log.push(`[${request.context.view.slice(0, 30)}] ${outcome} ${target ? named(decision) : `${probability.toFixed(2)} ${candidates.map(named).join('; ')}`} ${hints}`);
    return decision;
  }

  async #start(method, argument) {
    let timer;
    const ended = new Promise(done => {
      this.end = done;
      timer = setTimeout(() => done({ reason: 'error', error: 'the run never ended', candidates: [] }), PATIENCE_MS);
    });
    const start = () => this.page.evaluate(([method, argument]) => window.start(method, argument), [method, argument]);
    // Some apps reload a moment after a save.
    await start().catch(() => this.page.waitForLoadState().then(start));
    const result = await ended;
    clearTimeout(timer);
    this.log.push(`=> ${result.reason} ${JSON.stringify(result.remark) ?? ''} ${result.error ?? ''}`);
    return result;
  }

  say(goal) {
    this.log.push(`"${goal}"`);
    return this.#start('run', goal);
  }

  tap(offer) {
    this.log.push(`tap ${textOf(offer).slice(0, 70)}`);
    return this.#start('pick', offer.id);
  }
}
