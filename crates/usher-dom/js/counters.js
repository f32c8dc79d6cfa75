// Works out CSS counters, which a computed `content` names and does not give: https://www.w3.org/TR/css-lists-3/#auto-numbering

/** The counters in scope, innermost last. Each has the parent of the box that made it. @typedef {{name: string, value: number, parent: Element | null}[]} Counters */

/** @type {(list: string, fallback: number) => [string, number][]} */
const pairsOf = (list, fallback) => list === 'none' ? []
  : Array.from(list.matchAll(/([^\s\d-]\S*)(?: (-?\d+))?/g), ([, name, value]) => [name, value ? +value : fallback]);

/** @type {(counters: Counters, style: CSSStyleDeclaration, parent: Element | null) => void} */
function apply(counters, style, parent) {
  /** @type {(name: string, value: number) => Counters[number]} */
  const make = (name, value) => counters[counters.push({ name, value, parent }) - 1];
  /** @param {string} name */
  const innermost = name => counters.findLast(counter => counter.name === name) ?? make(name, 0);
  for (const [name, value] of pairsOf(style.counterReset, 0)) make(name, value);
  for (const [name, step] of pairsOf(style.counterIncrement, 1)) innermost(name).value += step;
  for (const [name, value] of pairsOf(style.counterSet, 0)) innermost(name).value = value;
}

/**
 * The value of a counter at an element's `::before` or `::after`.
 * @type {(target: Element, pseudo: string, name: string) => number}
 */
export function counterAt(target, pseudo, name) {
  /** @type {Counters} */
  let counters = [];
  /** @type {(element: Element, part: string) => boolean} */
  const reaches = (element, part) => {
    const style = getComputedStyle(element, part);
    if (style.display === 'none' || (part && /^(none|normal)$/.test(style.content))) return false;
    apply(counters, style, part ? element : element.parentElement);
    if (part) return element === target && part === pseudo;
    if (reaches(element, '::before') || [...element.children].some(child => reaches(child, '')) || reaches(element, '::after')) return true;
    counters = counters.filter(counter => counter.parent !== element);
    return false;
  };
  reaches(target.ownerDocument.documentElement, '');
  return counters.findLast(counter => counter.name === name)?.value ?? 0;
}
