// Keeps what a document's markup says, and reads again only the elements that a mutation has touched.
// What can change with no mutation, such as a field's value, a listener or a style, is left to the snapshot.
const TEXT = 0, OTHER = 1, VALUE = 0;
const MAX_DEPTH = 1024;
const UNREAD = new Set(['head', 'script', 'style', 'noscript']);
const ACTIVE_CLASS = /(^|\s)((is-|[\w-]+--)?(active|selected|on|checked)|[\w-]+-(switch|checkable)-checked|ui-selected|([\w-]+-)?(tab|item|btn|chip)-(active|selected)|current|toggled|picked|chosen)(\s|$)/;
/** What headless component libraries put in `data-state`. */
const IS_PRESSED = new Map([['on', 'true'], ['checked', 'true'], ['off', 'false'], ['unchecked', 'false']]);
/** These take their text through a hidden field, and count as editable content. `input.js` or `clipboard.js` writes to them. */
const CODE_EDITOR = /(^|\s)(CodeMirror|ace_editor)(\s|$)|^monaco-editor(\s|$)/;
const SHADOW_HOST = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
/** An app pays for the watching, so that ends at least this long after the last reading. */
const WATCH_MS = 30_000;

/** @type {Map<string, number>} */
let tags;
/** @type {Map<string, number>} */
let attributes;

/** @type {(tagNames: string, attributeNames: string) => void} */
export function setVocabulary(tagNames, attributeNames) {
  [tags, attributes] = [tagNames, attributeNames].map(names => new Map(names.split(' ').map((name, index) => [name, index])));
}

/** A form's fields shadow its properties, so it is read through its prototype. @param {HTMLFormElement} form */
const unshadowed = form => new Proxy(form, {
  get(_, property) {
    const value = Reflect.get(Object.getPrototypeOf(form), property, form);
    return typeof value === 'function' ? value.bind(form) : value;
  },
});

/**
 * A string as Rust reads it: one more than the number of its attribute, its text, and a NUL.
 * @type {(key: number, text: string) => string}
 */
const keyed = (key, text) => `${String.fromCharCode(key + 1)}${text.replaceAll('\0', '')}\0`;

let lastRevision = 0;

/** An element or a text, as its markup has it. */
export class Entry {
  /** Its strings, each made by `keyed`. */
  strings = '';
  /** New for each element, and after each change to any of its attributes. */
  revision = 0;
  hasInlineStyle = false;
  looksActive = false;
  /** @type {Entry[]} */
  children = [];

  /**
   * @param {any} element `null` for a text.
   * @param {string} name
   * @param {number} depth
   */
  constructor(element, name, depth) {
    this.element = element;
    this.name = name;
    this.depth = depth;
    this.tag = element ? tags.get(name) || OTHER : TEXT;
    this.revision = element ? ++lastRevision : 0;
    this.canHostShadow = !!element && SHADOW_HOST.test(name);
  }

  clear() {
    this.children = [];
    this.strings = '';
    this.hasInlineStyle = this.looksActive = false;
  }

  /** @type {(key: number, text: string) => this} */
  keep(key, text) {
    this.strings += keyed(key, text);
    return this;
  }

  /** Its strings, and after them the value that a field holds now. @param {string} value */
  stringsWith(value) {
    return this.strings + keyed(VALUE, value);
  }
}

/** @param {string} text */
const textEntry = text => new Entry(null, '#text', 0).keep(VALUE, text);

const nextSibling = /** @type {() => Node | null} */ (Object.getOwnPropertyDescriptor(Node.prototype, 'nextSibling')?.get);

/** @type {WeakMap<Document, Markup>} */
const watched = new WeakMap();

export class Markup {
  /** Every class that it has come across, in lower case. @type {Set<string>} */
  classes = new Set();
  /** The entry of the document's outermost element. @type {Entry | undefined} */
  root;
  /** The entries that the last update read again. @type {Entry[]} */
  refilled = [];
  /** @type {WeakMap<Node, Entry>} */
  #entries = new WeakMap();
  /** @type {Set<Node>} */
  #touched = new Set();
  #observer = new MutationObserver(records => this.#note(records));
  #document;
  #lastUse = 0;

  /** @param {Document} document */
  constructor(document) {
    this.#document = document;
    // A parsed document is read once.
    if (!document.defaultView) return;
    this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    watched.set(document, this);
    const timer = setInterval(() => {
      if (performance.now() - this.#lastUse < WATCH_MS) return;
      clearInterval(timer);
      this.#observer.disconnect();
      watched.delete(document);
    }, WATCH_MS);
  }

  update() {
    this.#note(this.#observer.takeRecords());
    /** @type {(node: Node, depth: number) => Entry | undefined} */
    const entryOf = (node, depth) => this.#entries.get(node) ?? this.#read(node, depth, true);
    this.refilled = [];
    for (const node of this.#touched) {
      const entry = this.#entries.get(node);
      if (!entry) continue;
      this.#fill(entry, child => entryOf(child, entry.depth + 1));
      this.refilled.push(entry);
    }
    this.#touched.clear();
    this.root = entryOf(this.#document.documentElement, 0);
    this.#lastUse = performance.now();
    return this;
  }

  /**
   * Reads nodes that the document's observer does not see: those of a shadow root, a slot or a frame.
   * @type {(nodes: Iterable<Node>, depth: number) => Entry[]}
   */
  unwatched(nodes, depth) {
    return [...nodes].flatMap(node => this.#read(node, depth, false) ?? []);
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    for (const { type, target, addedNodes } of records) {
      this.#touched.add(type === 'characterData' ? target.parentNode ?? target : target);
      const entry = type === 'attributes' && this.#entries.get(target);
      if (entry) entry.revision = ++lastRevision;
      // Nothing saw what happened to it while it was out of the document.
      addedNodes.forEach(node => this.#entries.delete(node));
    }
  }

  /**
   * Reads a node and all that it holds.
   * @type {(node: any, depth: number, isWatched: boolean) => Entry | undefined}
   */
  #read(node, depth, isWatched) {
    const { localName } = node;
    if (localName === undefined) return node.nodeType === Node.TEXT_NODE ? textEntry(node.data) : undefined;
    const name = typeof localName === 'string' ? localName : 'form';
    if (depth > MAX_DEPTH || UNREAD.has(name)) return undefined;
    const entry = new Entry(node, name, depth);
    if (isWatched) this.#entries.set(node, entry);
    this.#fill(entry, child => this.#read(child, depth + 1, isWatched));
    return entry;
  }

  /** @type {(entry: Entry, entryOf: (child: Node) => Entry | undefined) => void} */
  #fill(entry, entryOf) {
    const element = entry.name === 'form' ? unshadowed(entry.element) : entry.element;
    entry.clear();
    for (const name of element.getAttributeNames()) {
      const key = attributes.get(name);
      if (key) entry.keep(key, element.getAttribute(name));
      else if (name === 'style') entry.hasInlineStyle = true;
      else if (name === 'class') this.#noteClasses(entry, element.getAttribute(name));
      else if (name === 'data-active') entry.looksActive ||= element.getAttribute(name) !== 'false';
      else if (name === 'data-state') this.#noteState(entry, element);
    }
    if (element.firstElementChild) {
      for (let child = element.firstChild; child; child = nextSibling.call(child)) {
        const inner = entryOf(child);
        if (inner) entry.children.push(inner);
      }
    } else if (entry.name !== 'input' && entry.name !== 'path') {
      // One call for a leaf's text is cheaper than reaching its text nodes.
      const text = element.textContent;
      if (text) entry.children.push(textEntry(text));
    }
  }

  /** @type {(entry: Entry, element: Element) => void} */
  #noteState(entry, element) {
    const isPressed = IS_PRESSED.get(element.getAttribute('data-state') ?? '');
    if (isPressed && !element.matches('input,[role],[aria-pressed]')) entry.keep(attributes.get('aria-pressed') ?? VALUE, isPressed);
  }

  /** @type {(entry: Entry, list: string) => void} */
  #noteClasses(entry, list) {
    entry.looksActive ||= ACTIVE_CLASS.test(list);
    if (CODE_EDITOR.test(list)) entry.keep(attributes.get('contenteditable') ?? VALUE, 'true');
    for (const name of list.toLowerCase().split(/\s+/)) this.classes.add(name);
  }
}

/** @param {Document} document */
export const markupOf = document => (watched.get(document) ?? new Markup(document)).update();
