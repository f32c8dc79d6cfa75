// Remembers which fields have been typed in, by a person or an agent. What the app filled in is the app's own text.

/** @type {WeakSet<EventTarget>} */
const typed = new WeakSet();

for (const type of ['input', 'change']) addEventListener(type, event => typed.add(event.composedPath()[0]), { capture: true });

/** @param {Element} field */
export const wasTypedIn = field => typed.has(field);
