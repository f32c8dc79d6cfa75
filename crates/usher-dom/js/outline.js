// Lays the markup out as flat lists in document order, through shadow roots, slots and frames.
// The record layout is mirrored in src/page/mod.rs.
const RECORD_LENGTH = 4, PARENT = 1, ACTIVE = 1 << 16;
/** Each part has to be looked for, so past this many it is quicker to start again. */
const MAX_PARTS = 16;

/** @typedef {import('./markup.js').Entry} Entry */
/** @typedef {import('./markup.js').Markup} Markup */

// A getter that is called outright is twice as fast as one that is looked up on elements of many kinds.
const shadowRootOf = /** @type {() => ShadowRoot | null} */ (Object.getOwnPropertyDescriptor(Element.prototype, 'shadowRoot')?.get);

/** @param {Entry} entry */
const shadowOf = entry => entry.canHostShadow && shadowRootOf.call(entry.element);

export class Outline {
  /** @type {Entry[]} */
  entries = [];
  /** @type {any[]} */
  nodes = [];
  /** For each node: its tag, parent, tree scope and flags. @type {number[]} */
  records = [];
  /** @type {string[]} */
  strings = [];
  /** @type {number[]} */
  revisions = [];
  /** Whether sheets other than the document's may style it. @type {boolean[]} */
  isForeign = [];
  /** The shadow roots and the documents of frames. Scope 0 is the outermost document. @type {(Node | null)[]} */
  #scopes = [null];
  /** Nothing tells of changes in a shadow root or a frame. */
  #isWatched = true;
  #markup;

  /** @param {Markup} markup */
  constructor(markup) {
    this.#markup = markup;
    if (markup.root) this.#write(markup.root, 0, -1, 0, false);
  }

  /**
   * Writes the parts that a mutation has touched over their old selves. If that cannot be done, it is of no further use.
   * @param {Entry[]} parts
   */
  mend(parts) {
    return this.#isWatched && parts.length <= MAX_PARTS && this.entries[0] === this.#markup.root
      && parts.every(part => this.#rewrite(part)) && !this.entries.some(shadowOf);
  }

  /** Whether it takes as many places as before. @param {Entry} part */
  #rewrite(part) {
    const start = this.entries.indexOf(part), parentOf = (/** @type {number} */ index) => this.records[index * RECORD_LENGTH + PARENT];
    if (start < 0) return true;
    let end = start + 1;
    while (parentOf(end) >= start) end++;
    return this.#write(part, start, parentOf(start), 0, false) === end;
  }

  /**
   * Gives the place after all that it holds.
   * @type {(entry: Entry, index: number, parent: number, scope: number, isForeign: boolean) => number}
   */
  #write(entry, index, parent, scope, isForeign) {
    const { element, name } = entry, { records } = this, shadow = shadowOf(entry), at = index * RECORD_LENGTH;
    this.entries[index] = entry;
    this.nodes[index] = element;
    this.strings[index] = entry.strings;
    this.revisions[index] = entry.revision;
    this.isForeign[index] = isForeign || !!shadow;
    records[at] = entry.tag;
    records[at + 1] = parent;
    records[at + 2] = scope;
    records[at + 3] = entry.looksActive ? ACTIVE : 0;
    if (shadow || name === 'iframe') this.#isWatched = false;

    let { children } = entry;
    const inner = shadow || (name === 'iframe' && element.contentDocument), slotted = name === 'slot' && element.assignedNodes?.();
    if (slotted && slotted.length) {
      [children, scope] = [this.#markup.unwatched(slotted, entry.depth + 1), Math.max(0, this.#scopes.indexOf(slotted[0].getRootNode()))];
    } else if (inner) {
      [children, scope] = [this.#markup.unwatched(inner.childNodes, entry.depth + 1), this.#scopes.push(inner) - 1];
    }
    let next = index + 1;
    for (let i = 0; i < children.length; i++) next = this.#write(children[i], next, index, scope, isForeign || children !== entry.children);
    return next;
  }
}

/** @type {WeakMap<Markup, Outline>} */
const outlines = new WeakMap();

/** To be called after each update of the markup. @param {Markup} markup */
export function outlineOf(markup) {
  let outline = outlines.get(markup);
  if (!outline?.mend(markup.refilled)) outlines.set(markup, outline = new Outline(markup));
  return outline;
}
