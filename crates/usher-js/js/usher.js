// The public shape of the module. `usher.d.ts` documents it; the rules are in the wasm.
import init, * as raw from './usher_js.js';

await init();

/** @typedef {typeof import('./usher.d.ts')} Api */

/** @param {import('./usher.d.ts').RuntimeOptions} options */
function rawInspector({ root, exclude, route }) {
  if (typeof root !== 'function') throw new TypeError('`root` must be a function that returns an element');
  return new raw.RawInspector(root, exclude ?? '', route);
}

/** @type {(options: Partial<import('./usher.d.ts').UsherOptions>, signal: AbortSignal) => object} */
const hooksOf = ({ decide, settle, beforeAction, confirm, confirmEveryWrite }, signal) => ({
  decide: async (/** @type {any} */ request) => decide?.(request, signal),
  settle: settle && (async () => settle(signal)),
  beforeAction: beforeAction && (async (/** @type {Element} */ element) => beforeAction(element, signal)),
  confirm: confirm && (async (/** @type {any} */ control) => confirm(control, signal)),
  confirmEveryWrite: !!confirmEveryWrite,
});

/** @type {<T>(signal: AbortSignal | undefined, work: (cancel: raw.RawCancel, signal: AbortSignal) => T) => Promise<Awaited<T>>} */
async function cancellable(signal = new AbortController().signal, work) {
  const token = new raw.RawCancel(), cancel = () => token.cancel();
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    return await work(token, signal);
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

/** @param {unknown} value */
const textOf = value => value === undefined || value === null ? undefined : String(value);

/** @param {Record<string, string>} [values] */
const pairsOf = values => Object.entries(values ?? {}).flat().map(String);

/** @type {Api['createInspector']} */
export function createInspector(options) {
  const inspector = rawInspector(options);
  return {
    inspect: () => inspector.inspect(),
    context: () => inspector.context(),
    execute: (id, value) => inspector.execute(String(id), textOf(value)),
  };
}

/** @type {(running: Promise<any>) => Promise<import('./usher.d.ts').RunResult>} */
const resultOf = running => running.then(({ values, candidates, ...result }) => ({
  ...result, candidates: candidates.map((/** @type {object} */ control, /** @type {number} */ at) => ({ ...control, value: values[at] ?? undefined })),
}));

/** @type {Api['createUsher']} */
export function createUsher(options) {
  if (typeof options.decide !== 'function') throw new TypeError('`decide` must be a function');
  const usher = new raw.RawUsher(rawInspector(options), options.user);
  return {
    run: (goal, { signal, maxSteps = 12, value, values } = {}) => cancellable(signal, (cancel, signal) => {
      const steps = Number.isInteger(maxSteps) && maxSteps > 0 ? Math.min(maxSteps, 17) : 0;
      return resultOf(usher.run(hooksOf(options, signal), cancel, textOf(goal) ?? '', steps, textOf(value), pairsOf(values)));
    }),
    pick: (id, { signal } = {}) => cancellable(signal, (cancel, signal) => resultOf(usher.pick(hooksOf(options, signal), cancel, String(id)))),
    resume: ({ signal, values } = {}) => cancellable(signal, (cancel, signal) => {
      const resumed = usher.resume(hooksOf(options, signal), cancel, pairsOf(values));
      return resumed && resultOf(resumed);
    }),
    undo: (turn, { signal } = {}) => cancellable(signal, (cancel, signal) => resultOf(usher.undo(hooksOf(options, signal), cancel, turn))),
    forgetPicks: () => usher.forgetPicks(),
  };
}

/** @type {Api['forgetUser']} */
export const forgetUser = () => raw.forgetUser();

/** @type {Api['createRuntime']} */
export function createRuntime(options) {
  const runtime = new raw.RawRuntime(rawInspector(options), hooksOf(options, new AbortController().signal));
  return {
    inspect: () => runtime.inspect(),
    snapshot: () => runtime.inspect(),
    click: id => runtime.command('click', String(id), ''),
    focus: id => runtime.command('focus', String(id), ''),
    type: (id, text) => runtime.command('type', String(id), textOf(text) ?? ''),
    key: (/** @type {string[]} */ ...[id, key]) => runtime.command('key', key === undefined ? undefined : String(id), String(key ?? id)),
    getActionLog: () => runtime.log(),
    replay: async log => runtime.replay(log),
  };
}

/** @type {Api['createHttpDecider']} */
export const createHttpDecider = url => async (request, signal) => {
  const reply = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(request), signal });
  if (reply.ok) return reply.json();
  const { message = reply.statusText } = await reply.json().catch(() => ({}));
  throw Object.assign(new Error(`HTTP ${reply.status}: ${message}`), { name: 'DeciderError', status: reply.status });
};

/** @type {Api['embedView']} */
export function embedView(view, outlet) {
  const embedding = new raw.RawEmbedding(view, outlet);
  return () => embedding.restore();
}

/** @type {Api['createCursorGuide']} */
export const createCursorGuide = cursor => (target, signal) => cancellable(signal, async (cancel, signal) => {
  await raw.guideCursor(cursor, target, cancel);
  signal.throwIfAborted();
});

/** @type {Api['auditLabels']} */
export const auditLabels = root => raw.auditLabels(typeof root === 'function' ? root() : root);

/** @type {Api['describe']} */
export const describe = element => raw.describe(element);

/** @type {Api['formatFrame']} */
export const formatFrame = frame => raw.formatFrame(frame);

/** @type {Api['diffFrames']} */
export const diffFrames = (before, after) => raw.diffFrames(before, after, false);

/** @type {Api['formatDiff']} */
export const formatDiff = (before, after) => raw.diffFrames(before, after, true);
