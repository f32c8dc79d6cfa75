const STATES = ['checked', 'expanded', 'selected', 'pressed', 'current'];

/**
 * Builds the controls that `Found::pack` wrote. This takes a fraction of the time of JSON.
 * @type {(numbers: Uint32Array, packed: string) => object[]}
 */
export function unpackControls(numbers, packed) {
  const texts = packed.split('\0'), controls = [];
  /** @type {string[]} */
  let within = [];
  for (let n = 0, t = 0; n < numbers.length; n += 4) {
    const flags = numbers[n + 1];
    /** @type {Record<string, unknown>} */
    const control = { id: `c${numbers[n]}`, role: texts[t], name: texts[t + 1], description: texts[t + 2], disabled: !!(flags & 1), editable: !!(flags & 2) };
    for (let bits = flags >> 4, state = 0; bits; bits >>= 2, state++) if (bits & 3) control[STATES[state]] = (bits & 3) === 2;
    const hint = texts[t + 3];
    t += 4;
    within = flags & 8 ? within.slice() : texts.slice(t, t += numbers[n + 2]);
    if (within.length) control.within = within;
    if (hint) control.hint = hint;
    if (flags & 4) control.guessed = true;
    if (numbers[n + 3]) control.options = texts.slice(t, t += numbers[n + 3]);
    controls.push(control);
  }
  return controls;
}
