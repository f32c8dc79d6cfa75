// Tells which stylesheets a script may have edited. No event reports that, so the ways into a sheet's rules are watched.

/** @type {WeakSet<object>} */
const scripted = new WeakSet();
let isOurs = false;

/** @param {any} sheetOrRule */
function noteScripted(sheetOrRule) {
  for (let owner = sheetOrRule; owner && !isOurs; owner = owner.parentStyleSheet) scripted.add(owner);
}

/** @type {(prototype: object, names: string) => void} */
function watch(prototype, names) {
  for (const name of names.split(' ')) {
    const descriptor = /** @type {Record<string, any>} */ (Object.getOwnPropertyDescriptor(prototype, name) ?? {});
    const kind = ['value', 'get'].find(kind => descriptor[kind]);
    if (!kind) continue;
    const original = descriptor[kind];
    descriptor[kind] = function (/** @type {unknown[]} */ ...args) {
      noteScripted(this);
      return original.apply(this, args);
    };
    Object.defineProperty(prototype, name, descriptor);
  }
}

watch(CSSStyleSheet.prototype, 'cssRules rules insertRule addRule replace replaceSync');
// For a rule that the page took hold of before this module was loaded.
watch(CSSStyleRule.prototype, 'style styleMap');

/**
 * Reads rules without counting as a script.
 * @type {<T>(read: () => T) => T}
 */
function peek(read) {
  isOurs = true;
  try {
    return read();
  } finally {
    isOurs = false;
  }
}

/** A sheet of another window has prototypes that are not watched. @param {CSSStyleSheet} sheet */
const mayHaveChanged = sheet => scripted.has(sheet) || !(sheet instanceof CSSStyleSheet);

const EDITS = { peek, mayHaveChanged };
export const sheetEdits = () => EDITS;
