// Gathers the raw facts of a document in one pass, so that Rust can apply its rules with few calls across the
// wasm boundary. The bits and the record layout are mirrored in src/page/mod.rs.
const CHECKED = 1 << 9, MIXED = 1 << 10, HANDLER = 1 << 11, EXCLUDED = 1 << 12, TOP_LAYER = 1 << 13;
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

export class Snapshot {
  /**
   * @param {Element} root
   * @param {string} exclude
   * @param {(element: HTMLElement, inline: boolean, foreign: boolean) => number} hintsOf
   */
  constructor(root, exclude, hintsOf) {
    this.document = root.ownerDocument;
    /** @type {any[]} */
    const nodes = this.nodes = [];
    // For each node: its tag, parent, tree scope, flags, and the index of its first string.
    /** @type {number[]} */
    const records = [];
    /** @type {string[]} */
    const strings = [];
    /** @type {number[]} */
    const keys = [];
    /** @type {Node[]} */
    const scopes = [this.document];

    /** @type {(key: number, text: string) => void} */
    const keep = (key, text) => {
      keys.push(key);
      strings.push(text.includes('\0') ? text.replaceAll('\0', '') : text);
    };
    /** @type {(node: any, parent: number, scope: number, foreign: boolean, depth: number) => void} */
    const visit = (node, parent, scope, foreign, depth) => {
      const type = node.nodeType, first = strings.length;
      if (type === 3) {
        nodes.push(node);
        records.push(TEXT, parent, scope, 0, first);
        return keep(VALUE, node.data);
      }
      if (type !== 1 || depth > MAX_DEPTH) return;
      const name = node.localName;
      if (name === 'head' || name === 'script' || name === 'style' || name === 'noscript') return;
      // A form's fields shadow its properties, so an input named "shadowRoot" must not be taken for one.
      const isForm = name === 'form', shadow = !isForm && node.shadowRoot;
      let inline = false;
      for (const attribute of node.getAttributeNames()) {
        const key = attributes.get(attribute);
        if (key) keep(key, node.getAttribute(attribute));
        else if (attribute === 'style') inline = true;
      }
      let flags = hintsOf(node, inline, foreign || !!shadow);
      if (name === 'input' || name === 'textarea') {
        keep(VALUE, node.value ?? '');
        flags |= (node.checked ? CHECKED : 0) | (node.indeterminate ? MIXED : 0);
      } else if (name === 'option') flags |= node.selected ? CHECKED : 0;
      else if (name === 'dialog') flags |= node.matches(':modal') ? TOP_LAYER : 0;
      else if (node.onclick) flags |= HANDLER;
      if (exclude && node.matches(exclude)) flags |= EXCLUDED;
      const index = nodes.push(node) - 1;
      records.push(tags.get(name) || OTHER, parent, scope, flags, first);

      const inner = shadow || (name === 'iframe' && node.contentDocument);
      const slotted = name === 'slot' && node.assignedNodes?.();
      if (slotted?.length) {
        const home = scopes.indexOf(slotted[0].getRootNode());
        for (const child of slotted) visit(child, index, home, true, depth + 1);
        return;
      }
      if (inner) scope = scopes.push(inner) - 1;
      for (let child = (inner || node).firstChild; child; child = child.nextSibling) visit(child, index, scope, foreign || !!inner, depth + 1);
    };
    visit(this.document.documentElement, -1, 0, false, 0);
    this.records = new Int32Array(records);
    this.keys = new Uint8Array(keys);
    this.text = new TextEncoder().encode(strings.join('\0'));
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
