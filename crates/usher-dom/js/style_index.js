// Finds the few elements whose computed style is worth reading. A hint may be needless, but never missing.
// The bits are mirrored in src/page/mod.rs.
const HIDE = 1, PLACE = 2, CURSOR = 4, CASE = 8, GENERATED = 16, GENERATED_BOX = 32, HOVER = 64, SHIFT = 128, UNINDEXED = 256;
const HOVER_REVEALS = 1 << 14, HOVER_STYLES = 1 << 15, ACTIVE = 1 << 16;
const ACTIVE_CLASSES = '.active,.selected,.is-active,.is-selected,.on,.is-on,.checked,.is-checked,.current,.toggled';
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
 * @param {Document} document
 */
function classFilter(document) {
  const lists = new Set(Array.from(document.querySelectorAll('[class]'), element => element.getAttribute('class')));
  const used = new Set([...lists].join(' ').toLowerCase().split(/\s+/));
  return (/** @type {string} */ selector) => selector.split(', ').some(alternative => {
    const name = /^\w*\.((?:[\w-]|\\\W)+)(?:$|[ .:[])/.exec(alternative)?.[1];
    return !name || used.has(name.replaceAll('\\', '').toLowerCase());
  });
}

/** @param {Document} document */
function selectorsByHints(document) {
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  /** @type {Map<number, string[]>} */
  const found = new Map();
  /** @type {((selector: string) => boolean) | undefined} */
  let canMatch;
  let seen = 0, kept = 0, complete = true;
  /** @type {(hints: number, selector: string) => void} */
  const add = (hints, selector) => {
    if (!hints) return;
    kept++;
    if (!found.get(hints)?.push(selector)) found.set(hints, [selector]);
  };
  /** @type {(selector: string, style: CSSStyleDeclaration) => void} */
  const note = (selector, style) => {
    /** @param {RegExp} part */
    const without = part => selector.replace(part, ':where(*)');
    if (/::(before|after)/.test(selector)) {
      add((style.content ? GENERATED : 0) | (/absolute|fixed/.test(style.position) ? GENERATED_BOX : 0), without(/::(before|after)/g));
    }
    if (selector.includes(':hover')) {
      const reveals = style.visibility === 'visible' || !/^(none)?$/.test(style.display);
      const lightsUp = /:hover(,|$)/.test(selector) && (style.backgroundColor || style.borderTopColor || style.boxShadow);
      add((+style.opacity > 0 ? HOVER : 0) | (reveals ? HOVER_REVEALS : 0) | (lightsUp ? HOVER_STYLES : 0), without(/(?<!\\):hover/g));
    }
    add(hintsOf(style), selector);
  };
  /** @type {(owner: any, parent: string) => void} */
  const walk = (owner, parent) => {
    const rules = owner.cssRules;
    if ((seen += rules.length) > 150) canMatch ??= classFilter(document);
    for (let i = 0; i < rules.length; i++) {
      const rule = rules[i];
      let selector = parent;
      if (rule.type === CSSRule.STYLE_RULE) {
        selector = parent ? rule.selectorText.replaceAll('&', `:is(${parent})`) : rule.selectorText;
        if (canMatch?.(selector) === false) continue;
      } else if (rule.type === CSSRule.KEYFRAMES_RULE) continue;
      else if ('start' in rule) complete = false;
      if (selector && rule.style) note(selector, rule.style);
      if (rule.styleSheet || rule.cssRules?.length) walk(rule.styleSheet ?? rule, selector);
    }
  };
  for (const sheet of sheets) {
    try {
      walk(sheet, '');
    } catch {
      complete = false; // A sheet from another origin cannot be read.
    }
  }
  return { found, complete: complete && kept <= MAX_SELECTORS };
}

/**
 * Gives a function from an element to its hints. `foreign` elements are styled by sheets that were not indexed.
 * @param {Document} document
 * @returns {(element: HTMLElement, inline: boolean, foreign: boolean) => number}
 */
export function indexStyles(document) {
  if (!document.defaultView) return () => 0;
  const { found, complete } = selectorsByHints(document);
  /** @type {Map<unknown, number>} */
  const hinted = new Map();
  let base = complete ? 0 : UNKNOWN;
  for (const [hints, selectors] of found.set(ACTIVE, [ACTIVE_CLASSES])) {
    if (base && !(hints & (HOVER | HOVER_REVEALS | HOVER_STYLES | ACTIVE))) continue;
    try {
      const matches = document.querySelectorAll(selectors.join());
      for (let i = 0; i < matches.length; i++) hinted.set(matches[i], hints | (hinted.get(matches[i]) ?? 0));
    } catch {
      base = UNKNOWN;
    }
  }
  for (const { effect } of document.getAnimations()) {
    const { target } = /** @type {KeyframeEffect} */ (effect);
    hinted.set(target, HIDE | PLACE | SHIFT | (hinted.get(target) ?? 0));
  }
  return (element, inline, foreign) =>
    (foreign ? UNKNOWN : base) | (hinted.get(element) ?? 0) | (inline && element.style ? hintsOf(element.style) : 0);
}
