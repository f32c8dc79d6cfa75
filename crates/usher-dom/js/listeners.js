// Finds which events an element listens for. The bits are mirrored in src/page/mod.rs.
const CLICK = 1 << 11, DOUBLE_CLICK = 1 << 17, MENU = 1 << 18, HOVER = 1 << 19, KEYS = 1 << 20, PRESS = 1 << 21;
/** @type {Map<string, number>} */
const EVENTS = new Map(Object.entries({
  click: CLICK, dblclick: DOUBLE_CLICK, doubleclick: DOUBLE_CLICK, contextmenu: MENU, mouseenter: HOVER, mouseover: HOVER, pointerenter: HOVER,
  keydown: KEYS, keyup: KEYS, keypress: KEYS, submit: KEYS, mousedown: PRESS, pointerdown: PRESS,
}));

/** @type {WeakMap<EventTarget, number>} */
const added = new WeakMap();

// A page cannot be asked for its listeners. This module is loaded before the app hydrates, so it sees them being added.
const { addEventListener: add } = EventTarget.prototype;
/** @type {(this: EventTarget, ...args: Parameters<typeof add>) => void} */
EventTarget.prototype.addEventListener = function (...args) {
  const bit = EVENTS.get(args[0]);
  // Any page listens on its document for clicks and keys, but not for these two. A framework listens for both.
  const hearer = this instanceof Document && bit && bit & (DOUBLE_CLICK | MENU) ? this.documentElement : this;
  if (bit && hearer instanceof Element) added.set(hearer, bit | (added.get(hearer) ?? 0));
  add.apply(this, args);
};

/** @type {(names: string[]) => number} */
const bitsOf = names => names.reduce((bits, name) => bits | (EVENTS.get(name.replace(/^(on|\$+|__)/, '').toLowerCase()) ?? 0), 0);

/**
 * A framework that delegates events keeps each handler on its element: Leptos as `$$$click`, React among its props.
 * @param {any} element
 */
function delegated(element) {
  const keys = Object.keys(element);
  if (!keys.length) return 0;
  const props = element[keys.find(key => key.startsWith('__reactProps')) ?? ''] ?? {};
  const jquery = element[keys.find(key => key.startsWith('jQuery')) ?? '']?.events ?? {};
  return bitsOf([...keys, ...Object.keys(props).filter(name => props[name]), ...Object.keys(jquery)]);
}

// A getter that is called outright is twice as fast as one that is looked up on elements of many kinds.
const [onClick, onDoubleClick, onMenu, onHover] = ['onclick', 'ondblclick', 'oncontextmenu', 'onmouseenter']
  .map(name => /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(HTMLElement.prototype, name)?.get));

/** @param {any} element */
const assigned = element => element instanceof HTMLElement
  ? (onClick.call(element) ? CLICK : 0) | (onDoubleClick.call(element) ? DOUBLE_CLICK : 0) | (onMenu.call(element) ? MENU : 0) | (onHover.call(element) ? HOVER : 0)
  : (element.onclick ? CLICK : 0) | (element.ondblclick ? DOUBLE_CLICK : 0) | (element.oncontextmenu ? MENU : 0) | (element.onmouseenter ? HOVER : 0);

/** @param {any} element */
const listenersOf = element => (added.get(element) ?? 0) | delegated(element) | assigned(element);

export const listenerIndex = () => listenersOf;

/** @param {any} element */
export const hearsKeys = element => !!(listenersOf(element) & KEYS || element.onkeydown || element.onkeyup || element.onkeypress || element.onsubmit);
