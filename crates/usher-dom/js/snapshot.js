// Gathers the raw facts of a document in one pass, so that Rust can apply its rules with few calls across the
// wasm boundary. The bits and the record layout are mirrored in src/page/mod.rs.
const CHECKED = 1 << 9, MIXED = 1 << 10, EXCLUDED = 1 << 12, TOP_LAYER = 1 << 13, ACTIVE = 1 << 16;
const VALUE = 0;

/** @typedef {import('./markup.js').Entry} Entry */
/** @typedef {import('./markup.js').Markup} Markup */
/** @typedef {(element: HTMLElement, inline: boolean, foreign: boolean) => number} HintsOf */
/** @typedef {(element: Element) => number} ListenersOf */

/** @type {WeakMap<Node, number>} */
const identities = new WeakMap();
let lastIdentity = 0;
const { matches } = Element.prototype;
const encoder = new TextEncoder();

/** One pass over the flat tree, which adds to the markup what can change with no mutation. */
class Walk {
  /** @type {any[]} */
  nodes = [];
  /** For each node: its tag, parent, tree scope, flags, and the index of its first string. @type {number[]} */
  records = [];
  /** @type {number[]} */
  keys = [];
  strings = '';
  /** The shadow roots and the documents of frames. Scope 0 is the outermost document. @type {(Node | null)[]} */
  scopes = [null];

  /**
   * @param {Markup} markup
   * @param {string} excluded
   * @param {HintsOf} hintsOf
   * @param {ListenersOf} listenersOf
   */
  constructor(markup, excluded, hintsOf, listenersOf) {
    this.markup = markup;
    this.excluded = excluded;
    this.hintsOf = hintsOf;
    this.listenersOf = listenersOf;
  }

  /** @type {(entry: Entry, parent: number, scope: number, foreign: boolean) => void} */
  visit(entry, parent, scope, foreign) {
    const { element, name, keys } = entry, first = this.keys.length, index = this.nodes.push(element) - 1;
    for (let i = 0; i < keys.length; i++) this.keys.push(keys[i]);
    this.strings += entry.strings;
    const shadow = entry.canHostShadow && element.shadowRoot;
    const flags = element ? this.hintsOf(element, entry.hasInlineStyle, foreign || !!shadow) | this.stateOf(element, name) : 0;
    this.records.push(entry.tag, parent, scope, flags | (entry.looksActive ? ACTIVE : 0), first);

    let { children } = entry;
    const inner = shadow || (name === 'iframe' && element.contentDocument), slotted = name === 'slot' && element.assignedNodes?.();
    if (slotted && slotted.length) {
      [children, scope] = [this.markup.unwatched(slotted, entry.depth + 1), Math.max(0, this.scopes.indexOf(slotted[0].getRootNode()))];
    } else if (inner) {
      [children, scope] = [this.markup.unwatched(inner.childNodes, entry.depth + 1), this.scopes.push(inner) - 1];
    }
    for (let i = 0; i < children.length; i++) this.visit(children[i], index, scope, foreign || children !== entry.children);
  }

  /**
   * The flags of an element's live state. A field's value is kept as its last string.
   * @type {(element: any, name: string) => number}
   */
  stateOf(element, name) {
    const excluded = this.excluded && matches.call(element, this.excluded) ? EXCLUDED : 0;
    switch (name) {
      case 'input':
      case 'textarea':
        this.keys.push(VALUE);
        this.strings += `${String(element.value ?? '').replaceAll('\0', '')}\0`;
        // What a read-only field listens for tells a date picker from a value that is only shown.
        if (element.readOnly && element.type === 'text') return excluded | this.listenersOf(element);
        return excluded | (element.checked ? CHECKED : 0) | (element.indeterminate ? MIXED : 0);
      case 'option':
        return excluded | (element.selected ? CHECKED : 0);
      case 'dialog':
        return excluded | (element.matches(':modal') ? TOP_LAYER : 0);
      case 'button':
      case 'path':
        return excluded;
      default:
        return excluded | this.listenersOf(element);
    }
  }
}

/**
 * Whether it is a part of Usher's own that floats over the page, and so covers nothing from an agent.
 * @param {Element} element
 */
export const isFloating = element => !!element.closest('[data-usher-floating],[data-usher-view]')?.hasAttribute('data-usher-floating');

export class Snapshot {
  /**
   * @param {Document} document
   * @param {Markup} markup
   * @param {string} exclude
   * @param {HintsOf} hints
   * @param {ListenersOf} listeners
   */
  constructor(document, markup, exclude, hints, listeners) {
    const walk = new Walk(markup, exclude, hints, listeners);
    if (markup.root) walk.visit(markup.root, -1, 0, false);
    this.document = document;
    this.nodes = walk.nodes;
    this.records = new Int32Array(walk.records);
    this.keys = new Uint8Array(walk.keys);
    this.text = encoder.encode(walk.strings);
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
