// Single input events, built in the element's own window so that they work inside frames.

/** @type {(target: any, kind: string, type: string, init: object) => boolean} */
function send(target, kind, type, init) {
  const view = target.ownerDocument.defaultView ?? window;
  const bubbles = !/enter$|leave$/.test(type);
  const cancelable = bubbles && type !== 'input' && type !== 'change';
  return target.dispatchEvent(new view[kind](type, { view, bubbles, cancelable, composed: bubbles && type !== 'change', ...init }));
}

/** @type {(target: Element, type: string, x: number, y: number) => boolean} */
export function sendPointer(target, type, x, y) {
  const down = type.endsWith('down'), isPointer = type.startsWith('pointer'), presses = /down|up|click/.test(type);
  return send(target, type.startsWith('mouse') ? 'MouseEvent' : 'PointerEvent', type, {
    clientX: x, clientY: y, screenX: x, screenY: y, button: isPointer && !presses ? -1 : 0, buttons: +down, pressure: down ? 0.5 : 0,
    detail: +(presses && !isPointer), pointerId: 1, pointerType: 'mouse', isPrimary: true,
  });
}

/** @type {(target: Element, type: string, key: string, code: string, keyCode: number, held: string) => boolean} */
export function sendKey(target, type, key, code, keyCode, held) {
  const [ctrlKey, shiftKey, altKey, metaKey] = [/Control|Ctrl/, /Shift/, /Alt/, /Meta|Cmd/].map(name => name.test(held));
  return send(target, 'KeyboardEvent', type, { key, code, keyCode, which: keyCode, ctrlKey, shiftKey, altKey, metaKey });
}

/** @type {(target: Element, type: string, data: string) => boolean} */
export function sendInput(target, type, data) {
  return send(target, type === 'change' ? 'Event' : 'InputEvent', type, { data: data || null, inputType: data ? 'insertText' : 'deleteContentBackward' });
}

/**
 * Uses the prototype's setter, because frameworks that track a field's value shadow the one on the element.
 * @type {(field: Element, value: string) => void}
 */
export function setValue(field, value) {
  Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
}

/** @type {(field: any) => string} */
export function valueOf(field) {
  return field.isContentEditable ? field.innerText : String(field.value);
}

/**
 * What the field would hold after being given `value`, and whether that breaks its constraints. The page sees nothing.
 * @type {(field: any, value: string) => string[]}
 */
export function rehearse(field, value) {
  const copy = field.cloneNode();
  copy.required = false;
  copy.value = value;
  return [copy.value, copy.validity.valid ? '' : 'invalid'];
}

/** @type {(editor: Element, append: boolean) => void} */
export function selectContents(editor, append) {
  const selection = editor.ownerDocument.getSelection();
  selection?.selectAllChildren(editor);
  if (append) selection?.collapseToEnd();
}

/**
 * Edits as the browser does, which rich editors accept where they discard changes to their DOM.
 * @type {(editor: Element, text: string) => void}
 */
export function insertText(editor, text) {
  editor.ownerDocument.execCommand(text ? 'insertText' : 'delete', false, text);
}

/** @type {(element: Element, block: ScrollLogicalPosition) => void} */
export function scrollTo(element, block) {
  let boxed = element;
  while (!boxed.getClientRects().length && boxed.parentElement) boxed = boxed.parentElement;
  boxed.scrollIntoView({ block, inline: block === 'center' ? 'nearest' : block, behavior: 'instant' });
}

/**
 * A window in the background moves its focus in silence, so there the events are sent from here.
 * @type {(element: any, move: string, bubbling: string) => void}
 */
function moveFocus(element, move, bubbling) {
  const hadFocus = activeElement(element.ownerDocument) === element;
  let wasHeard = false;
  const hear = () => wasHeard = true;
  element.addEventListener(move, hear);
  element[move]?.({ preventScroll: true });
  element.removeEventListener(move, hear);
  if (wasHeard || hadFocus === (activeElement(element.ownerDocument) === element)) return;
  send(element, 'FocusEvent', move, { bubbles: false, cancelable: false });
  send(element, 'FocusEvent', bubbling, { cancelable: false });
}

/** @type {(element: Element) => void} */
export const focus = element => moveFocus(element, 'focus', 'focusin');

/** @type {(element: Element) => void} */
export const blur = element => moveFocus(element, 'blur', 'focusout');

/** @type {(document: Document) => Element | undefined} */
export function activeElement(document) {
  /** @type {any} */
  let element = document.activeElement;
  for (let inner; (inner = (element?.shadowRoot ?? element?.contentDocument)?.activeElement);) element = inner;
  return element ?? undefined;
}

/** @type {(form: HTMLFormElement) => void} */
export function requestSubmit(form) {
  HTMLFormElement.prototype.requestSubmit.call(form);
}
