// Scripted agents. Each may use only ids that a tool has shown it, and ends by checking the outcome.
import assert from 'node:assert/strict';

/** The first line that shows the control, at or after its row's. @param {string} seen @param {import('./workflows.js').Step} step */
function lineOf(seen, { role, name, row }) {
  const lines = seen.split('\n'), isIt = line => line.includes(`${role} "${name}`);
  if (!row) return lines.findLast(isIt);
  const at = lines.findIndex(line => line.includes(row));
  // In Playwright's tree a row's checkbox comes just before its text.
  return at < 0 ? undefined : [lines[at - 1] ?? '', ...lines.slice(at)].find((line, place) => isIt(line) && (place > 0 || line.includes('[ref=')));
}

/** Looks once, and from then on reads the changes in each result. It asks for the controls that it needs on each page. */
export async function throughGateway(call, { steps }, approve) {
  const needed = from => steps.slice(from).filter((_, at, rest) => !rest.slice(0, at).some(step => step.role === 'link')).map(step => step.row ?? step.name).join('|');
  let { frameId, text: seen } = JSON.parse(await call('usher_inspect_frame', { format: 'compact', find: needed(0) }));
  for (const [at, step] of steps.entries()) {
    const actionId = lineOf(seen, step).replace(/^[ +~]+/, '').split(' ')[0], find = step.role === 'link' ? needed(at + 1) : undefined;
    const request = { actionId, frameId, format: 'compact', find, input: step.value && { value: step.value }, idempotencyKey: step.guarded && frameId };
    let { result } = JSON.parse(await call('usher_request_action', request));
    if (result.status === 'awaiting_approval') {
      await approve(result.approvalId);
      ({ result } = JSON.parse(await call('usher_request_action', request)));
    }
    assert.equal(result.status, 'completed', result.reason);
    [frameId, seen] = [result.frameAfterId, `${seen}\n${result.changes}`];
  }
}

/** Fills neighbouring fields in one call. `look` gives the text to find the coming steps in. */
async function throughPlaywright(call, { steps, shows }, look) {
  let seen;
  for (let at = 0; at < steps.length;) {
    const upTo = test => steps.slice(at, at + 1 + steps.slice(at, -1).concat({}).findIndex(step => !step.role || test(step)));
    for (let tries = 0; !lineOf(seen ?? '', steps[at]); tries++) seen = await look(upTo(step => step.role === 'link'), assert(tries < 5, `no ${steps[at].name} in ${seen}`));
    const target = step => lineOf(seen, step).match(/\[ref=(\w+)\]/)[1], fields = upTo(step => !step.value).filter(step => step.value);
    if (fields.length) await call('browser_fill_form', { fields: fields.map(step => ({ name: step.name, type: step.role, target: target(step), value: step.value })) });
    else await call('browser_click', { target: target(steps[at]) });
    if (steps[at].role === 'link') seen = undefined;
    at += fields.length || 1;
  }
  await call('browser_find', { text: shows, maxResults: 1 });
}

export const bySnapshot = (call, workflow) => throughPlaywright(call, workflow, () => call('browser_snapshot', {}));

export const bySearch = (call, workflow) => throughPlaywright(call, workflow, steps => call('browser_find', { regex: steps.map(step => step.row ?? `${step.role} "${step.name}`).join('|') }));
