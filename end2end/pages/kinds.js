// What the scripts of kinds.jsonl are written with.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listens on an element, or on each that a selector matches. */
function on(target, type, listener) {
  for (const element of typeof target === 'string' ? $$(target) : [target]) element.addEventListener(type, event => listener(event, element));
}

function add(html, parent = document.body) {
  parent.insertAdjacentHTML('beforeend', html);
  return parent.lastElementChild;
}

/** Floats `html` under `anchor`. */
function pop(html, anchor) {
  const popup = add(html), { left, bottom } = anchor.getBoundingClientRect();
  popup.classList.add('pop');
  Object.assign(popup.style, { position: 'absolute', background: 'white', zIndex: 9, left: `${left + scrollX}px`, top: `${bottom + scrollY}px` });
  return popup;
}

/** `reply` may give the server's `status`, its delay in `ms`, or tell it to `refuse` with a 200. */
const save = (k, v, reply = {}) => fetch('/mock/save', { method: 'POST', body: JSON.stringify({ k, v: String(v), ...reply }) });
const load = ms => fetch(`/mock/load?${ms}`);

const FIRST_NAMES = 'Ada Bruno Cleo Dario Elsa Farid Gwen Hugo Ines Jonas Kira Lars'.split(' ');
const SURNAMES = 'Okafor Lindqvist Moreau Tanaka Petrov Alvarez Whitlock Haddad Novak Brennan'.split(' ');
const NAMES = SURNAMES.flatMap(surname => FIRST_NAMES.map(name => `${name} ${surname}`));

Object.assign(globalThis, { $, $$, on, add, pop, save, load, NAMES });
