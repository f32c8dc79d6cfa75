// Watches what a page does after an action: requests, navigation, DOM changes and animations.

const IGNORING = '[data-usher-ignore],[data-usher-view]';

/** @type {Set<Activity>} */
const watchers = new Set();
/** What a proxy answers when the app has not. */
const NO_ANSWER = [408, 502, 503, 504];
let isPatched = false;
let lost = 0;

/** @param {unknown} url */
const isOurs = url => String(url).includes('/api/usher/');

/**
 * @param {unknown} url
 * @param {() => Promise<unknown>} finished
 */
function track(url, finished) {
  if (!watchers.size || isOurs(url)) return;
  const done = finished().catch(() => lost++);
  for (const watcher of watchers) {
    watcher.requests++;
    done.then(() => {
      watcher.requests--;
      watcher.lastRequest = performance.now();
    });
  }
}

/**
 * A reply of unknown length may be a stream that never ends, so only its headers are waited for.
 * @param {Response} response
 */
async function bodyOf(response) {
  const isFinite = response.headers.has('content-length') || /^application\/json/.test(response.headers.get('content-type') ?? '');
  return isFinite && response.clone().blob();
}

// The wrappers stay in place: taking them out would drop any that the page has added on top since.
function patchRequests() {
  if (isPatched) return;
  isPatched = true;
  const { fetch } = window, { send } = XMLHttpRequest.prototype;
  window.fetch = (...args) => {
    const reply = fetch.apply(window, args), url = args[0] instanceof Request ? args[0].url : args[0];
    // A handler may wait for longer than the page is watched.
    if (!isOurs(url)) reply.then(({ status }) => NO_ANSWER.includes(status) && lost++, () => lost++);
    track(url, () => reply.then(bodyOf));
    return reply;
  };
  /** @param {any} body */
  XMLHttpRequest.prototype.send = function (body) {
    const ended = new Promise(done => this.addEventListener('loadend', done));
    ended.then(() => [0, ...NO_ANSWER].includes(this.status) && lost++);
    send.call(this, body);
    track('', () => ended);
  };
}

/** @param {Node | null} node */
function isOfTheApp(node) {
  return !(node instanceof Element ? node : node?.parentElement)?.closest(IGNORING)?.hasAttribute('data-usher-ignore');
}

export class Activity {
  requests = 0;
  lastRequest = 0;
  lastChange = 0;
  leaving = false;
  #observer = new MutationObserver(records => {
    if (records.some(record => isOfTheApp(record.target))) this.lastChange = performance.now();
  });
  #leave = () => void (this.leaving = true);

  constructor() {
    patchRequests();
    watchers.add(this);
    this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    addEventListener('beforeunload', this.#leave);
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
    removeEventListener('beforeunload', this.#leave);
  }
}

export const lostReplies = () => lost;

export const now = () => performance.now();

/** @type {(ms: number) => Promise<void>} */
export const sleep = ms => new Promise(done => setTimeout(done, ms));
