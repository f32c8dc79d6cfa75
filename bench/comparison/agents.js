// Scripted agents. Each may use only ids that a tool has shown it, and ends by checking the outcome.
import assert from 'node:assert/strict';

/** @typedef {import('./workflows.js').Step} Step */
/** @typedef {(tool: string, args: object) => Promise<string>} Call */
/** @typedef {{goal: string, steps: Step[], shows: string}} Workflow */

/** The first line that shows the control, at or after its row's. @param {string} seen @param {Step} step */
function lineOf(seen, { role, name, row }) {
  const lines = seen.split('\n'), isIt = line => line.includes(`${role} "${name}`);
  if (!row) return lines.findLast(isIt);
  const at = lines.findIndex(line => line.includes(row));
  // In Playwright's tree a row's checkbox comes just before its text.
  return at < 0 ? undefined : [lines[at - 1] ?? '', ...lines.slice(at)].find((line, place) => isIt(line) && (place > 0 || line.includes('[ref=')));
}

/** The steps on each page, each up to the link that leaves it. @param {Step[]} steps */
const byPage = steps => steps.reduce((pages, step, at) => {
  if (at === 0 || steps[at - 1].role === 'link') pages.push([]);
  pages.at(-1).push(step);
  return pages;
}, /** @type {Step[][]} */ ([]));

/**
 * Looks once, and sends each page's steps in one request, whose result shows what it needs of the next page.
 * @param {Call} call @param {Workflow} workflow @param {(approvalId: string) => Promise<unknown>} approve
 */
export async function throughGateway(call, { steps }, approve) {
  const pages = byPage(steps), wanted = at => pages[at]?.map(step => step.row ?? step.name).join('|');
  let { frameId, text: seen } = JSON.parse(await call('usher_inspect_frame', { format: 'compact', find: wanted(0) }));
  for (const [at, page] of pages.entries()) {
    const [first, ...then] = page.map(step => ({ actionId: lineOf(seen, step).trim().split(' ')[0], input: step.value }));
    const idempotencyKey = page.some(step => step.guarded) ? frameId : undefined;
    const request = { ...first, then: then.length ? then : undefined, frameId, format: 'compact', find: wanted(at + 1), idempotencyKey };
    let { result } = JSON.parse(await call('usher_request_action', request));
    if (result.status === 'awaiting_approval' && idempotencyKey) {
      await approve(result.approvalId);
      ({ result } = JSON.parse(await call('usher_request_action', request)));
    }
    assert.equal(result.status, 'completed', result.reason);
    [frameId, seen] = [result.frameAfterId, result.changes];
  }
}

/** Gives the whole goal in one call. @param {Call} call @param {Workflow} workflow @param {(approvalId: string) => Promise<unknown>} approve */
export async function byAsking(call, { goal }, approve) {
  const { approvalId } = JSON.parse(await call('usher_ask', { goal }));
  if (approvalId) await approve(approvalId);
}

/** Looks until the page's steps show, and gives each its reference. @param {Step[]} page @param {(page: Step[]) => Promise<string>} look */
async function refer(page, look) {
  for (let tries = 0; ; tries++) {
    const seen = await look(page);
    if (page.every(step => lineOf(seen, step))) return page.map(step => ({ ...step, target: lineOf(seen, step).match(/\[ref=(\w+)\]/)[1] }));
    assert(tries < 5, `no ${page[0].name} in ${seen}`);
  }
}

/** @param {Call} call */
const searching = call => page => call('browser_find', { regex: page.map(step => step.row ?? `${step.role} "${step.name}`).join('|') });

/** Fills neighbouring fields in one call. @param {Call} call @param {Workflow} workflow @param {(page: Step[]) => Promise<string>} look */
async function byTools(call, { steps, shows }, look) {
  for (const page of byPage(steps)) {
    const fields = [];
    for (const { role, name, value, target } of await refer(page, look)) {
      if (value) fields.push({ name, type: role, target, value });
      else {
        if (fields.length) await call('browser_fill_form', { fields: fields.splice(0) });
        await call('browser_click', { target });
      }
    }
    if (fields.length) await call('browser_fill_form', { fields });
  }
  await call('browser_find', { text: shows, maxResults: 1 });
}

/** @type {(call: Call, workflow: Workflow) => Promise<void>} */
export const bySnapshot = (call, workflow) => byTools(call, workflow, () => call('browser_snapshot', {}));

/** @type {(call: Call, workflow: Workflow) => Promise<void>} */
export const bySearch = (call, workflow) => byTools(call, workflow, searching(call));

/** Sends each page's steps as one script. @param {Call} call @param {Workflow} workflow */
export async function byScript(call, { steps, shows }) {
  for (const page of byPage(steps)) {
    const act = ({ role, value, target }) => `await p.locator('aria-ref=${target}').${value ? `${role === 'combobox' ? 'selectOption' : 'fill'}('${value}')` : 'click()'}`;
    await call('browser_run_code_unsafe', { code: `async p=>{${(await refer(page, searching(call))).map(act).join(';')}}` });
  }
  await call('browser_find', { text: shows, maxResults: 1 });
}
