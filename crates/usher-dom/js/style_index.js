// Finds the few elements whose computed style is worth reading. A hint may be needless, but never missing.
// The bits are mirrored in src/page/mod.rs.
const HIDE = 1, PLACE = 2, CURSOR = 4, CASE = 8, GENERATED = 16, GENERATED_BOX = 32, HOVER = 64, SHIFT = 128, UNINDEXED = 256;
const HOVER_REVEALS = 1 << 14, HOVER_STYLES = 1 << 15;
const UNKNOWN = HIDE | PLACE | CURSOR | CASE | GENERATED | UNINDEXED;
// Past this, matching the selectors costs more than reading every element's style.
const MAX_SELECTORS = 400;

const ANY = /./, ZERO = /^[01](px|%)?$|var/, NEGATIVE = /^-|calc|var/;
/** @type {Map<string, [number, RegExp]>} */
const PROPERTIES = new Map(/** @type {[string, number, RegExp][]} */ ([
  ['display', HIDE, /none|var|inherit/],
  ['visibility content-visibility', HIDE, ANY],
  ['position overflow-x overflow-y pointer-events z-index clip clip-path interactivity', PLACE, ANY],
  ['opacity', PLACE, /^0%?$|var/],
  ['width height max-width max-height font-size', PLACE | SHIFT, ZERO],
  ['margin-top margin-left margin-bottom margin-right', SHIFT, NEGATIVE],
  ['transform translate scale top left grid-row-start', SHIFT, ANY],
  ['cursor', CURSOR, ANY],
  ['text-transform', CASE, ANY],
  ['all', UNKNOWN, ANY],
]).flatMap(([names, hint, values]) => names.split(' ').map(name => [name, [hint, values]])));

/** @param {CSSStyleDeclaration} style */
function hintsOf(style) {
  let hints = 0;
  for (let i = 0; i < style.length; i++) {
    const entry = PROPERTIES.get(style[i]);
    // A longhand that a shorthand sets through a variable reads as empty.
    if (entry?.[1].test(style.getPropertyValue(style[i]) || 'var')) hints |= entry[0];
  }
  return hints;
}

/**
 * Whether a selector can match, judged from the class that each alternative starts with.
 * @type {(selector: string, classes: Set<string>) => boolean}
 */
const canMatch = (selector, classes) => selector.split(', ').some(alternative => {
  const name = /^\w*\.((?:[\w-]|\\\W)+)(?:$|[ .:[])/.exec(alternative)?.[1];
  return !name || classes.has(name.replaceAll('\\', '').toLowerCase());
});

/** The selectors of one sheet that give each set of hints, on a page with these classes. */
class SheetIndex {
  /** @type {Map<number, string[]>} */
  selectors = new Map();
  count = 0;
  isComplete = true;
  awaitsAnImport = false;

  /**
   * @param {CSSStyleSheet} sheet
   * @param {Set<string>} classes
   */
  constructor(sheet, classes) {
    this.classes = classes;
    this.classCount = classes.size;
    try {
      this.#walk(sheet, '');
    } catch {
      this.isComplete = false; // A sheet from another origin cannot be read.
    }
  }

  /** The set only grows. @param {Set<string>} classes */
  holdsFor(classes) {
    return classes === this.classes && classes.size === this.classCount && !this.awaitsAnImport;
  }

  /** @type {(owner: any, parent: string) => void} */
  #walk(owner, parent) {
    const rules = owner.cssRules;
    for (let i = 0; i < rules.length; i++) {
      const rule = rules[i];
      let selector = parent;
      if (rule.type === CSSRule.STYLE_RULE) {
        selector = parent ? rule.selectorText.replaceAll('&', `:is(${parent})`) : rule.selectorText;
        if (!canMatch(selector, this.classes)) continue;
      } else if (rule.type === CSSRule.KEYFRAMES_RULE) continue;
      else if ('start' in rule) this.isComplete = false;
      this.awaitsAnImport ||= rule.styleSheet === null;
      if (selector && rule.style) this.#note(selector, rule.style);
      if (rule.styleSheet || rule.cssRules?.length) this.#walk(rule.styleSheet ?? rule, selector);
    }
  }

  /** @type {(selector: string, style: CSSStyleDeclaration) => void} */
  #note(selector, style) {
    /** @param {RegExp} part */
    const without = part => selector.replace(part, ':where(*)');
    if (/::(before|after)/.test(selector)) {
      this.#add((style.content ? GENERATED : 0) | (/absolute|fixed/.test(style.position) ? GENERATED_BOX : 0), without(/::(before|after)/g));
    }
    if (selector.includes(':hover')) {
      const reveals = style.visibility === 'visible' || !/^(none)?$/.test(style.display) || style.position === 'static' || /^(0px|auto)$/.test(style.left);
      const lightsUp = /:hover(,|$)/.test(selector) && (style.backgroundColor || style.borderTopColor || style.boxShadow);
      this.#add((+style.opacity > 0 ? HOVER : 0) | (reveals ? HOVER_REVEALS : 0) | (lightsUp ? HOVER_STYLES : 0), without(/(?<!\\):hover/g));
    }
    this.#add(hintsOf(style), selector);
  }

  /** @type {(hints: number, selector: string) => void} */
  #add(hints, selector) {
    if (!hints) return;
    this.count++;
    if (!this.selectors.get(hints)?.push(selector)) this.selectors.set(hints, [selector]);
  }
}

/** @type {WeakMap<CSSStyleSheet, SheetIndex>} */
const indexes = new WeakMap();

/**
 * Gives a function from an element to its hints. `foreign` elements are styled by sheets that were not indexed.
 * @param {Document} document
 * @param {import('./markup.js').Markup} markup
 * @param {ReturnType<typeof import('./sheet_edits.js').sheetEdits>} edits
 * @returns {import('./snapshot.js').HintsOf}
 */
export function indexStyles(document, { classes }, { peek, mayHaveChanged }) {
  if (!document.defaultView) return () => 0;
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets].map(sheet => {
    let index = indexes.get(sheet);
    if (!index?.holdsFor(classes) || mayHaveChanged(sheet)) indexes.set(sheet, index = peek(() => new SheetIndex(sheet, classes)));
    return index;
  });
  const isComplete = sheets.every(sheet => sheet.isComplete) && sheets.reduce((sum, sheet) => sum + sheet.count, 0) <= MAX_SELECTORS;
  /** @type {Map<unknown, number>} */
  const hinted = new Map();
  let base = isComplete ? 0 : UNKNOWN;
  /** @type {(selectors: string[], hints: number) => void} */
  const hint = (selectors, hints) => {
    if (base && !(hints & (HOVER | HOVER_REVEALS | HOVER_STYLES))) return;
    try {
      const matches = document.querySelectorAll(selectors.join());
      for (let i = 0; i < matches.length; i++) {
        const element = matches[i];
        hinted.set(element, hints | (hinted.get(element) ?? 0));
      }
    } catch {
      base = UNKNOWN;
    }
  };
  sheets.forEach(sheet => sheet.selectors.forEach(hint));
  for (const { effect } of document.getAnimations()) {
    const { target } = /** @type {KeyframeEffect} */ (effect);
    hinted.set(target, HIDE | PLACE | SHIFT | (hinted.get(target) ?? 0));
  }
  return (element, inline, foreign) =>
    (foreign ? UNKNOWN : base) | (hinted.get(element) ?? 0) | (inline && element.style ? hintsOf(element.style) : 0);
}
