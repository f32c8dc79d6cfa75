// Gathers the raw facts of a document in one pass, so that Rust can apply its rules with few calls across the
// wasm boundary. The bits and the record layout are mirrored in src/page/mod.rs.
const CHECKED = 1 << 9, MIXED = 1 << 10, EXCLUDED = 1 << 12, TOP_LAYER = 1 << 13;
const TEXT = 0, OTHER = 1, VALUE = 0;
const MAX_DEPTH = 1024;

/** @type {Map<string, number>} */
let tags;
/** @type {Map<string, number>} */
let attributes;
/** @type {WeakMap<Node, number>} */
const identities = new WeakMap();
let lastIdentity = 0;

/** @type {(tagNames: string, attributeNames: string) => void} */
export function setVocabulary(tagNames, attributeNames) {
  [tags, attributes] = [tagNames, attributeNames].map(names => new Map(names.split(' ').map((name, index) => [name, index])));
}

// The walk's state. It is not in a closure, so that the engine can keep the walk's optimised code between walks.
/** @type {any[]} */
let nodes;
/** For each node: its tag, parent, tree scope, flags, and the index of its first string. @type {number[]} */
let records;
/** @type {string[]} */
let strings;
/** @type {number[]} */
let keys;
/** @type {Node[]} */
let scopes;
/** @type {string} */
let excluded;
/** @type {(element: HTMLElement, inline: boolean, foreign: boolean) => number} */
let hintsOf;
/** @type {(element: Element) => number} */
let listenersOf;

/** @type {(key: number, text: string) => void} */
function keep(key, text) {
  keys.push(key);
  strings.push(text);
}

/** @type {(text: string, parent: number) => void} */
function keepText(text, parent) {
  nodes.push(null);
  records.push(TEXT, parent, 0, 0, strings.length);
  keep(VALUE, text);
}

/** A form's fields shadow its properties, so it is read through its prototype. @param {HTMLFormElement} form */
const unshadowed = form => new Proxy(form, {
  get(_, property) {
    const value = Reflect.get(Object.getPrototypeOf(form), property, form);
    return typeof value === 'function' ? value.bind(form) : value;
  },
});

/**
 * Records a node and its subtree in the flat tree, and gives its next sibling.
 * @type {(original: any, parent: number, scope: number, foreign: boolean, depth: number) => Node | null}
 */
function visit(original, parent, scope, foreign, depth) {
  let node = original, name = node.localName;
  if (name === undefined) {
    if (node.nodeType === Node.TEXT_NODE) keepText(node.data, parent);
    return node.nextSibling;
  }
  if (name === 'form' || typeof name !== 'string') [node, name] = [unshadowed(node), 'form'];
  if (depth > MAX_DEPTH || name === 'head' || name === 'script' || name === 'style' || name === 'noscript') return node.nextSibling;

  const first = strings.length, shadow = node.shadowRoot, names = node.getAttributeNames();
  let inline = false;
  for (let i = 0; i < names.length; i++) {
    const key = attributes.get(names[i]);
    if (key) keep(key, node.getAttribute(names[i]));
    else if (names[i] === 'style') inline = true;
  }
  let flags = hintsOf(original, inline, foreign || !!shadow);
  if (name === 'input' || name === 'textarea') {
    keep(VALUE, node.value ?? '');
    flags |= (node.checked ? CHECKED : 0) | (node.indeterminate ? MIXED : 0);
  } else if (name === 'option') flags |= node.selected ? CHECKED : 0;
  else if (name === 'dialog') flags |= node.matches(':modal') ? TOP_LAYER : 0;
  else if (name !== 'button' && name !== 'path') flags |= listenersOf(original);
  if (excluded && node.matches(excluded)) flags |= EXCLUDED;
  const index = nodes.push(original) - 1;
  records.push(tags.get(name) || OTHER, parent, scope, flags, first);

  const inner = shadow || (name === 'iframe' && node.contentDocument), slotted = name === 'slot' && node.assignedNodes?.();
  if (slotted && slotted.length) {
    const home = scopes.indexOf(slotted[0].getRootNode());
    for (const child of slotted) visit(child, index, home, true, depth + 1);
  } else if (inner || node.firstElementChild) {
    if (inner) scope = scopes.push(inner) - 1;
    for (let child = (inner || node).firstChild; child;) child = visit(child, index, scope, foreign || !!inner, depth + 1);
  } else if (name !== 'input' && name !== 'path') {
    // One call for a leaf's text is cheaper than reaching its text nodes.
    const text = node.textContent;
    if (text) keepText(text, index);
  }
  return node.nextSibling;
}

/**
 * Whether it is a part of Usher's own that floats over the page, and so covers nothing from an agent.
 * @param {Element} element
 */
export const isFloating = element => !!element.closest('[data-usher-floating],[data-usher-view]')?.hasAttribute('data-usher-floating');

export class Snapshot {
  /**
   * @param {Element} root
   * @param {string} exclude
   * @param {typeof hintsOf} hints
   * @param {typeof listenersOf} listeners
   */
  constructor(root, exclude, hints, listeners) {
    this.document = root.ownerDocument;
    [nodes, records, strings, keys, scopes] = [[], [], [], [], [this.document]];
    [excluded, hintsOf, listenersOf] = [exclude, hints, listeners];
    visit(this.document.documentElement, -1, 0, false, 0);
    this.nodes = nodes;
    this.records = new Int32Array(records);
    this.keys = new Uint8Array(keys);
    let joined = strings.join('\0');
    if (strings.some(text => text.includes('\0'))) joined = strings.map(text => text.replaceAll('\0', '')).join('\0');
    this.text = new TextEncoder().encode(joined);
    [nodes, records, strings, keys, scopes, hintsOf] = [[], [], [], [], [], () => 0];
  }

  /** @param {number} index */
  node(index) {
    return this.nodes[index];
  }

  /** @param {Node} node */
  indexOf(node) {
    return this.nodes.indexOf(node);
  }

  /**
   * A number that stays with the element for as long as it lives.
   * @param {number} index
   */
  identity(index) {
    const known = identities.get(this.nodes[index]);
    if (known) return known;
    identities.set(this.nodes[index], ++lastIdentity);
    return lastIdentity;
  }

  /** @type {(index: number, pseudo: string, properties: string) => string} */
  style(index, pseudo, properties) {
    const style = getComputedStyle(this.nodes[index], pseudo);
    return properties.split(' ').map(property => style.getPropertyValue(property)).join('\n');
  }

  /**
   * Where the viewport of the node's own document starts, in the outermost one.
   * @param {number} index
   */
  origin(index) {
    let x = 0, y = 0;
    for (let document = this.nodes[index].ownerDocument; document !== this.document;) {
      const frame = document.defaultView?.frameElement;
      if (!frame) break;
      const box = frame.getBoundingClientRect(), style = getComputedStyle(frame);
      x += box.x + frame.clientLeft + parseFloat(style.paddingLeft);
      y += box.y + frame.clientTop + parseFloat(style.paddingTop);
      document = frame.ownerDocument;
    }
    return new DOMRect(x, y);
  }

  /** @type {(index: number, box: DOMRect) => DOMRect} */
  outermost(index, box) {
    if (this.nodes[index].ownerDocument === this.document) return box;
    const { x, y } = this.origin(index);
    return new DOMRect(box.x + x, box.y + y, box.width, box.height);
  }

  /**
   * The element's box, or that of its contents when it has none of its own.
   * @param {number} index
   */
  rect(index) {
    const element = this.nodes[index];
    let box = element.getBoundingClientRect();
    if (!(box.width && box.height) && /^(contents|inline)$/.test(getComputedStyle(element).display)) {
      const range = element.ownerDocument.createRange();
      range.selectNodeContents(element);
      box = range.getBoundingClientRect();
    }
    return this.outermost(index, box);
  }

  /**
   * One box for each line of an inline element.
   * @param {number} index
   */
  lines(index) {
    return Array.from(this.nodes[index].getClientRects(), box => this.outermost(index, box));
  }

  /**
   * The scroll offset as the position, and the range of scrolling as the size. Index 0 is the viewport.
   * @param {number} index
   */
  scroll(index) {
    const node = this.nodes[index];
    const scroller = (index ? node.contentDocument : this.document)?.scrollingElement ?? node;
    return new DOMRect(scroller.scrollLeft, scroller.scrollTop, scroller.scrollWidth - scroller.clientWidth, scroller.scrollHeight - scroller.clientHeight);
  }

  viewport() {
    const scroller = this.document.scrollingElement ?? this.document.documentElement;
    return new DOMRect(0, 0, scroller.clientWidth, scroller.clientHeight);
  }

  /**
   * The innermost element at a point, through shadow roots and frames.
   * @type {(x: number, y: number) => Element | undefined}
   */
  hit(x, y) {
    /** @type {any} */
    let element = this.document.elementFromPoint(x, y);
    if (element && isFloating(element)) element = this.document.elementsFromPoint(x, y).find(under => !isFloating(under));
    while (element) {
      const inner = element.contentDocument && this.nodes.indexOf(element.contentDocument.documentElement);
      const at = inner > 0 ? this.origin(inner) : { x: 0, y: 0 };
      if (inner > 0) [x, y] = [x - at.x + this.origin(inner - 1).x, y - at.y + this.origin(inner - 1).y];
      const next = (inner > 0 ? element.contentDocument : element.shadowRoot)?.elementFromPoint?.(x, y);
      if (!next || next === element) break;
      element = next;
    }
    return element ?? undefined;
  }
}
