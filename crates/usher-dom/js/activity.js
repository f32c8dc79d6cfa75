// Watches what a page does after an action: requests, messages, timers, navigation, DOM changes and animations.

const IGNORING = '[data-usher-ignore],[data-usher-view]';

/** @type {Set<Activity>} */
const watchers = new Set();
/** What a proxy answers when the app has not. */
const NO_ANSWER = [408, 502, 503, 504];
/** What stands for the status of a reply whose body tells of a failure, and the most of a body that is read for that. */
const REFUSED = 299, MAX_REPORT_BYTES = 65_536;
/** A timer that starts this soon after an entry or a press, or while a write is under way, is the page's answer to it. It is waited for if it is this short. */
const ANSWER_MS = 20, MAX_DEBOUNCE_MS = 1_000;
/** A message to a socket or a worker is the page's answer if it is sent this soon after an entry, a press or their timer. It may never get a reply. */
const SENDING_MS = 50, MAX_REPLY_MS = 2_500;
const MEASURING = /\b(analytics|telemetry|beacon)\b/;
const ONLY_SHOWS = 'a[href],summary,[role=tab],[aria-expanded]';
const ROWS = 'li,tr,[role=row],[role=listitem]';
/** What stands under a field and counts its characters. */
const COUNTER = /^\s*\d+\s*(\/|of|char)/i;
const startTimer = setTimeout.bind(window);
let isPatched = false;
let lost = 0;

/** @param {unknown} url */
const isOurs = url => /\/usher\/(decisions|identity|judgements|proposals|runs)$/.test(String(url));

/**
 * @param {unknown} url
 * @param {string} method
 * @param {() => Promise<number>} finished The status, or 0 if no answer came.
 */
function track(url, method, finished) {
  if (!watchers.size || isOurs(url)) return;
  const done = finished().catch(() => (lost++, 0)), isWrite = !/^(GET|HEAD)$/i.test(method);
  // A blocker may stop a page's analytics, which says nothing of the app.
  const isTheApps = new URL(String(url), location.href).origin === location.origin;
  const onlyMeasures = /^POST$/i.test(method) && MEASURING.test(String(url));
  for (const watcher of watchers) {
    const isFirst = !watcher.hasWritten;
    watcher.requests++;
    watcher.writes += +isWrite;
    watcher.hasWritten ||= isWrite;
    done.then(status => {
      watcher.requests--;
      watcher.writes -= +isWrite;
      watcher.lastRequest = performance.now();
      if (!isWrite) return;
      const hasFailed = status >= 400 || (!status && isTheApps);
      watcher.lastEntry = watcher.lastRequest;
      if (onlyMeasures) return void (watcher.hasLostAMeasure ||= hasFailed);
      // What follows a save at the same address may only read, and says nothing of it.
      watcher.wasRefused ||= isFirst && status === REFUSED;
      watcher.hasSaved ||= !hasFailed && isTheApps;
      watcher.failures[hasFailed ? 'add' : 'delete'](String(url));
    });
  }
}

/** @type {(value: unknown) => boolean} */
const holdsSomething = value => (value instanceof Object ? Object.values(value).some(holdsSomething) : !!value);

/**
 * Whether a reply with status 200 says that it failed, as those of GraphQL and JSON-RPC do.
 * @param {unknown} body
 */
function reportsAFailure(body) {
  try {
    const { error, errors, ok, success } = typeof body === 'string' ? JSON.parse(body) : body;
    return [ok, success].includes(false) || holdsSomething([error, errors]);
  } catch {
    return false;
  }
}

/**
 * A reply of unknown length may be a stream that never ends, so only its headers are waited for.
 * @param {Response} response
 */
async function statusOf(response) {
  const isJson = /^application[/]([a-z-]+[+])?json/.test(response.headers.get('content-type') ?? '');
  const body = (isJson || response.headers.has('content-length')) && await response.clone().blob();
  if (isJson && body && body.size < MAX_REPORT_BYTES && response.ok && reportsAFailure(await body.text())) return REFUSED;
  return response.type.startsWith('opaque') ? 200 : response.status;
}

/** @param {XMLHttpRequest} request */
const statusOfRequest = ({ status, response }) => (status === 200 && !(response?.length >= MAX_REPORT_BYTES) && reportsAFailure(response) ? REFUSED : status);

/** A page may put off a save or a search until the typing has paused. */
function patchTimers() {
  const { setTimeout, clearTimeout } = window;
  Reflect.set(window, 'setTimeout', (/** @type {[TimerHandler, number]} */ ...args) => {
    const timer = setTimeout.apply(window, args), now = watchers.size && performance.now();
    for (const watcher of watchers) {
      if ((watcher.writes || now - watcher.lastEntry < ANSWER_MS) && args[1] <= MAX_DEBOUNCE_MS) watcher.timers.set(timer, now + Number(args[1]));
    }
    return timer;
  });
  Reflect.set(window, 'clearTimeout', (/** @type {number} */ timer) => {
    clearTimeout.call(window, timer);
    for (const watcher of watchers) watcher.timers.delete(timer);
  });
}

/** An app may save through a socket or a worker, and learn from the next message how that went. @type {(owner: any, method: string) => void} */
function patchMessages(owner, method) {
  const send = owner[method];
  owner[method] = function (/** @type {unknown[]} */ ...args) {
    send.apply(this, args);
    const asking = [...watchers].filter(watcher => performance.now() < Math.max(watcher.lastEntry, watcher.lastTimer) + SENDING_MS);
    if (!asking.length || /\/tab\/socket\b/.test(this.url)) return;
    const answered = new Promise(done => this.addEventListener('message', done, { once: true, signal: AbortSignal.timeout(MAX_REPLY_MS) }));
    for (const watcher of asking) {
      watcher.requests++;
      Promise.race([answered, sleep(MAX_REPLY_MS)]).then(() => {
        watcher.requests--;
        watcher.lastRequest = performance.now();
      });
    }
  };
}

// The wrappers stay in place: taking them out would drop any that the page has added on top since.
function patchRequests() {
  if (isPatched) return;
  isPatched = true;
  patchTimers();
  patchMessages(WebSocket.prototype, 'send');
  patchMessages(Worker.prototype, 'postMessage');
  const { fetch } = window, { open, send } = XMLHttpRequest.prototype;
  /** @type {WeakMap<XMLHttpRequest, any[]>} */
  const opened = new WeakMap();
  window.fetch = (...args) => {
    const reply = fetch.apply(window, args), url = args[0] instanceof Request ? args[0].url : args[0];
    // A handler may wait for longer than the page is watched.
    if (!isOurs(url)) reply.then(({ status }) => NO_ANSWER.includes(status) && lost++, () => lost++);
    track(url, args[1]?.method ?? (args[0] instanceof Request ? args[0].method : 'GET'), () => reply.then(statusOf));
    return reply;
  };
  /** @param {any} args */
  XMLHttpRequest.prototype.open = function (...args) {
    opened.set(this, args);
    open.apply(this, args);
  };
  /** @param {any} body */
  XMLHttpRequest.prototype.send = function (body) {
    const ended = new Promise(done => this.addEventListener('loadend', done));
    ended.then(() => [0, ...NO_ANSWER].includes(this.status) && lost++);
    send.call(this, body);
    const [method = 'GET', url = ''] = opened.get(this) ?? [];
    track(url, method, () => ended.then(() => statusOfRequest(this)));
  };
  for (const name of /** @type {const} */ (['alert', 'confirm', 'prompt'])) {
    const ask = /** @type {(...args: unknown[]) => unknown} */ (window[name]);
    Reflect.set(window, name, (/** @type {unknown[]} */ ...args) => {
      const answer = ask.apply(window, args);
      for (const watcher of watchers) {
        if (name === 'alert') watcher.alerted = String(args[0]);
        else watcher.wasCancelled = answer === false || answer === null;
      }
      return answer;
    });
  }
}

/** @param {Node | null} node */
function isOfTheApp(node) {
  return !(node instanceof Element ? node : node?.parentElement)?.closest(IGNORING)?.hasAttribute('data-usher-ignore');
}

/** @param {Node} node */
const isACounter = node => node.childNodes.length <= 1 && COUNTER.test(node.textContent ?? '');

const busyElements = () => [
  ...document.querySelectorAll('[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow])'),
  ...[...document.querySelectorAll('button:disabled')].filter(button => /ing(…|\.\.\.)\s*$/.test(button.textContent)),
].filter(element => isOfTheApp(element) && element.getClientRects().length);

export class Activity {
  requests = 0;
  lastRequest = 0;
  lastChange = 0;
  lastEntry = -Infinity;
  /** When each timer that an entry has started is due. @type {Map<unknown, number>} */
  timers = new Map();
  leaving = false;
  /** The page was left, and has come back from the browser's cache. */
  wasRestored = false;
  /** The requests under way that may change something, and the addresses of those that failed. */
  writes = 0;
  hasWritten = false;
  hasSaved = false;
  wasRefused = false;
  /** A request failed that seems to be for analytics. It counts only if nothing else was saved. */
  hasLostAMeasure = false;
  /** @type {Set<string>} */
  failures = new Set();
  hasNewContent = false;
  alerted = '';
  wasCancelled = false;
  /** What the browser said of a field when it refused to send its form. */
  invalid = '';
  #observer = new MutationObserver(records => {
    const ofTheApp = records.filter(record => isOfTheApp(record.target));
    if (ofTheApp.length) this.lastChange = performance.now();
    const added = ofTheApp.flatMap(record => [...record.addedNodes]).filter(node => node instanceof Element && node.matches(ROWS));
    if (added.length === 1) this.#addedRow ??= added[0];
    this.hasNewContent ||= ofTheApp.some(record => record.type !== 'attributes' && !isACounter(record.target));
  });
  /** @type {Node | undefined} */
  #addedRow;
  #listening = new AbortController();
  #busyBefore = new Set(busyElements());

  constructor() {
    patchRequests();
    watchers.add(this);
    this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const options = { capture: true, signal: this.#listening.signal };
    addEventListener('input', () => this.lastEntry = this.lastChange = performance.now(), options);
    addEventListener('click', (/** @type {any} */ { target }) => {
      if (!target.closest?.(ONLY_SHOWS)) this.lastEntry = performance.now();
    }, options);
    addEventListener('beforeunload', () => void (this.leaving = true), options);
    // The browser's own reload button sends no such event.
    entries?.addEventListener('navigate', (/** @type {any} */ event) => noteLeaving(event), options);
    addEventListener('pageshow', event => this.wasRestored ||= event.persisted, options);
    addEventListener('invalid', (/** @type {any} */ { target }) => {
      const label = target.labels?.[0]?.textContent.trim();
      this.invalid ||= label ? `${label}: ${target.validationMessage}` : target.validationMessage;
    }, options);
  }

  /** The timers that the page starts next are its answer, as after an entry. */
  expectAnAnswer() {
    this.lastEntry = performance.now();
  }

  get lastTimer() {
    return Math.max(0, ...this.timers.values());
  }

  /** The text of a row that the page has added and taken away again, as it does when it had counted on a save. */
  get withdrawnRow() {
    return this.#addedRow?.isConnected === false ? this.#addedRow.textContent : '';
  }

  get hasFailed() {
    return this.wasRefused || this.failures.size > 0 || (this.hasLostAMeasure && !this.hasSaved);
  }

  /** The page has begun to show that it is working, as it does while it waits for a socket. */
  get isBusy() {
    return busyElements().some(element => !this.#busyBefore.has(element));
  }

  /** A view transition takes every hit test, from before its update until after its animations. */
  get transitioning() {
    // `:is` forgives a browser that does not know the selector.
    return document.documentElement.matches(':is(:active-view-transition)');
  }

  get animating() {
    return !document.hidden && document.getAnimations().some(({ playState, effect }) => playState === 'running'
      && effect?.getComputedTiming().endTime !== Infinity && isOfTheApp(/** @type {KeyframeEffect} */ (effect).target));
  }

  stop() {
    watchers.delete(this);
    this.#observer.disconnect();
    this.#listening.abort();
  }
}

export const lostReplies = () => lost;

export const now = () => performance.now();

/** @type {(ms: number) => Promise<void>} */
export const sleep = ms => new Promise(done => startTimer(done, ms));

/** @type {any} */
const entries = Reflect.get(window, 'navigation');

/** @returns {string | undefined} */
export const landmark = () => entries?.currentEntry?.key;

/** @param {string} key */
export function returnTo(key) {
  if (!entries?.entries().some((/** @type {{key: string}} */ entry) => entry.key === key)) return false;
  // A page that is unloaded settles neither promise, and one that refuses stays where it is.
  Object.values(entries.traverseTo(key)).forEach(promise => promise.catch(() => {}));
  return true;
}

const SENT = 'usher.sent';

/** Storage may be turned off. @param {(storage: Storage) => unknown} use */
function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** @param {{destination: {sameDocument: boolean}, navigationType: string}} event */
function noteLeaving({ destination, navigationType }) {
  if (!destination.sameDocument && navigationType !== 'traverse') inStorage(storage => storage.setItem(SENT, '1'));
}

const wasSent = inStorage(storage => storage.getItem(SENT));
inStorage(storage => storage.removeItem(SENT));

/** How this page was loaded. It is `sent` if that was the app's answer to an action, which a referrer does not always show. */
export const loadType = () => (wasSent ? 'sent' : pageLoad()?.type ?? '');

export const loadStatus = () => pageLoad()?.responseStatus ?? 0;

/** @returns {any} */
const pageLoad = () => performance.getEntriesByType('navigation')[0];

let wasLeft = false;
addEventListener('pagehide', () => wasLeft = true);
export const hasBeenLeft = () => wasLeft;
