// One moment of a document: its outline, what can change with no mutation, and the answers to what the rules ask of the browser.
// The bits and the record layout are mirrored in src/page/mod.rs.
const CHECKED = 1 << 9, MIXED = 1 << 10, EXCLUDED = 1 << 12, TOP_LAYER = 1 << 13;
const RECORD_LENGTH = 4, FLAGS = 3;

/** @typedef {(element: HTMLElement, inline: boolean, foreign: boolean) => number} HintsOf */
/** @typedef {(element: Element) => number} ListenersOf */

/** @type {WeakMap<Node, number>} */
const identities = new WeakMap();
let lastIdentity = 0;
const { matches } = Element.prototype;
const encoder = new TextEncoder();

/** @type {(element: any, name: string, listenersOf: ListenersOf) => number} */
function stateOf(element, name, listenersOf) {
  switch (name) {
    case 'input':
    case 'textarea':
      // What a read-only field listens for tells a date picker from a value that is only shown.
      if (element.readOnly && element.type === 'text') return listenersOf(element);
      return (element.checked ? CHECKED : 0) | (element.indeterminate ? MIXED : 0);
    case 'option':
      return element.selected ? CHECKED : 0;
    case 'dialog':
      return element.matches(':modal') ? TOP_LAYER : 0;
    case 'button':
    case 'path':
      return 0;
    default:
      return listenersOf(element);
  }
}

/**
 * Whether it is a part of Usher's own that floats over the page, and so covers nothing from an agent.
 * @param {Element} element
 */
export const isFloating = element => !!element.closest('[data-usher-floating],[data-usher-view]')?.hasAttribute('data-usher-floating');

/**
 * The element's box, or that of its contents when it has none of its own.
 * @param {Element} element
 */
function boxOf(element) {
  const box = element.getBoundingClientRect();
  if ((box.width && box.height) || !/^(contents|inline)$/.test(getComputedStyle(element).display)) return box;
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

/** @type {(one: any, other: any) => boolean} */
const isSameAnswer = (one, other) => one === other
  || (one instanceof DOMRect && one.x === other.x && one.y === other.y && one.width === other.width && one.height === other.height);

export class Snapshot {
  /** What the rules have asked the browser, each with its answer. @type {{ question: () => unknown, answer: unknown }[]} */
  #asked = [];
  #isSealed = false;

  /**
   * @param {Document} document
   * @param {import('./outline.js').Outline} outline
   * @param {string} exclude
   * @param {HintsOf} hintsOf
   * @param {ListenersOf} listenersOf
   */
  constructor(document, outline, exclude, hintsOf, listenersOf) {
    this.document = document;
    this.nodes = outline.nodes.slice();
    this.records = new Int32Array(outline.records);
    this.strings = outline.strings.slice();
    this.revisions = outline.revisions.slice();
    for (let index = 0; index < this.nodes.length; index++) {
      if (this.nodes[index]) this.#addLiveState(outline, index, exclude, hintsOf, listenersOf);
    }
  }

  /** @type {(outline: import('./outline.js').Outline, index: number, exclude: string, hintsOf: HintsOf, listenersOf: ListenersOf) => void} */
  #addLiveState({ entries, isForeign }, index, exclude, hintsOf, listenersOf) {
    const entry = entries[index], { element, name } = entry;
    if (name === 'input' || name === 'textarea') this.strings[index] = entry.stringsWith(String(element.value ?? ''));
    this.records[index * RECORD_LENGTH + FLAGS] |= hintsOf(element, entry.hasInlineStyle, isForeign[index])
      | stateOf(element, name, listenersOf) | (exclude && matches.call(element, exclude) ? EXCLUDED : 0);
  }

  /** The strings of each node, and a NUL after each node's. */
  get text() {
    return encoder.encode(`${this.strings.join('\0')}\0`);
  }

  /**
   * The nodes that are not as they were in an earlier one, if the two differ only in texts and in attributes that Rust is not sent.
   * @param {Snapshot} earlier
   */
  changedSince({ document, records, strings, revisions }) {
    const changed = [];
    if (document !== this.document || records.length !== this.records.length) return undefined;
    for (let i = 0; i < records.length; i++) if (records[i] !== this.records[i]) return undefined;
    for (let i = 0; i < strings.length; i++) {
      const hasSameStrings = strings[i] === this.strings[i];
      if (this.nodes[i] && !hasSameStrings) return undefined;
      if (!hasSameStrings || revisions[i] !== this.revisions[i]) changed.push(i);
    }
    return changed;
  }

  /** Ends the noting of questions. */
  seal() {
    this.#isSealed = true;
  }

  /**
   * Whether the browser still answers as it did for `earlier`. If so, this one takes over its questions.
   * @param {Snapshot} earlier
   */
  answersAs(earlier) {
    const isAlike = earlier.#asked.every(({ question, answer }) => isSameAnswer(question(), answer));
    if (isAlike) [this.#asked, this.#isSealed] = [earlier.#asked, true];
    return isAlike;
  }

  /** @type {<T>(question: () => T) => T} */
  #ask(question) {
    const answer = question();
    if (!this.#isSealed) this.#asked.push({ question, answer });
    return answer;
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
    return properties.split(' ').map(property => this.#ask(() => style.getPropertyValue(property))).join('\n');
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

  /** @param {number} index */
  rect(index) {
    return this.#ask(() => this.outermost(index, boxOf(this.nodes[index])));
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
    return this.#ask(() => new DOMRect(scroller.scrollLeft, scroller.scrollTop, scroller.scrollWidth - scroller.clientWidth, scroller.scrollHeight - scroller.clientHeight));
  }

  viewport() {
    const scroller = this.document.scrollingElement ?? this.document.documentElement;
    return this.#ask(() => new DOMRect(0, 0, scroller.clientWidth, scroller.clientHeight));
  }

  /** @type {(x: number, y: number) => Element | undefined} */
  hit(x, y) {
    return this.#ask(() => this.#innermostAt(x, y));
  }

  /**
   * The element at a point, through shadow roots and frames.
   * @type {(x: number, y: number) => Element | undefined}
   */
  #innermostAt(x, y) {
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
