// Single input events, built in the element's own window so that they work inside frames.

/** @type {(target: any, kind: string, type: string, init: object) => boolean} */
function send(target, kind, type, init) {
  const view = target.ownerDocument.defaultView ?? window;
  const bubbles = !/enter$|leave$/.test(type);
  const cancelable = bubbles && type !== 'input' && type !== 'change';
  // Some older libraries put a class of their own in the place of `Event`.
  const Kind = kind === 'Event' ? Object.getPrototypeOf(view.UIEvent) : view[kind];
  return target.dispatchEvent(new Kind(type, { view, bubbles, cancelable, composed: bubbles && type !== 'change', ...init }));
}

/** @type {(target: Element, type: string, x: number, y: number, button: number, clicks: number, down?: boolean) => boolean} */
export function sendPointer(target, type, x, y, button, clicks, down = type.endsWith('down')) {
  const isPointer = type.startsWith('pointer'), presses = /down|up|click|menu/.test(type);
  return send(target, /^mouse|dbl/.test(type) ? 'MouseEvent' : 'PointerEvent', type, {
    clientX: x, clientY: y, screenX: x, screenY: y, button: isPointer && !presses ? -1 : button, buttons: down ? button || 1 : 0, pressure: down ? 0.5 : 0,
    detail: presses && !isPointer ? clicks : 0, pointerId: 1, pointerType: 'mouse', isPrimary: true,
  });
}

/** The button stays down as the pointer moves. @type {(target: Element, type: string, x: number, y: number) => boolean} */
export const sendDrag = (target, type, x, y) => sendPointer(target, type, x, y, 0, 1, !type.endsWith('up'));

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

/**
 * Types over all that a field holds, for a mask that keeps its own copy of the text and hears nothing but keys.
 * @type {(field: HTMLInputElement, text: string) => void}
 */
export function typeKeys(field, text) {
  const press = (/** @type {string} */ key, /** @type {number} */ keyCode, put = key) => {
    const charCode = put.charCodeAt(0), codes = { key, keyCode: charCode, charCode, which: charCode };
    if (sendKey(field, 'keydown', key, '', keyCode, '') && (!put || send(field, 'KeyboardEvent', 'keypress', codes))) {
      field.setRangeText(put, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
      sendInput(field, 'input', put);
    }
    sendKey(field, 'keyup', key, '', keyCode, '');
  };
  field.select();
  // In an empty field it would take away the tag before it.
  if (field.value) press('Backspace', 8, '');
  // The codes of marks differ between layouts, and their characters' codes are those of the arrows.
  for (const key of text) press(key, /\w/.test(key) ? key.toUpperCase().charCodeAt(0) : 0);
}

/** CodeMirror 5 or Ace, which show only some of their text and take no editing commands. @param {any} element */
const codeEditor = element => element.CodeMirror ?? element.env?.editor;

/** @type {(field: any) => string} */
export function valueOf(field) {
  return codeEditor(field)?.getValue() ?? (field.isContentEditable ? field.innerText : String(field.value));
}

/**
 * What the field would hold after being given `value`, and whether that breaks its constraints. The page sees nothing.
 * @type {(field: any, value: string) => string[]}
 */
export function rehearse(field, value) {
  const copy = field.cloneNode();
  copy.required = false;
  // Only the browser's own check of a form enforces a step. Elsewhere it is the stride of the arrows.
  const isChecked = !field.form?.noValidate && field.form?.querySelector('[type=submit],button:not([type])');
  if (field.type === 'number' && Number(field.step) > 1 && !isChecked) copy.step = '1';
  copy.value = value;
  return [copy.value, copy.validity.valid ? '' : 'invalid'];
}

/**
 * A script's events do not set `:hover`, so what that would show is shown by hand for a moment.
 * @type {(element: HTMLElement, ms: number) => void}
 */
export function showAsIfHovered(element, ms) {
  const { style } = element, { display, visibility, pointerEvents, left } = style;
  if (element.getBoundingClientRect().right < 0) style.setProperty('left', 'auto', 'important');
  if (getComputedStyle(element).display === 'none') style.setProperty('display', 'revert', 'important');
  style.setProperty('visibility', 'visible', 'important');
  style.setProperty('pointer-events', 'auto', 'important');
  if (visibility !== 'visible') setTimeout(() => Object.assign(style, { display, visibility, pointerEvents, left }), ms);
}

/**
 * Scrolls an open combobox's list, the largest list under `root`, or else the page. It gives the distance left to go, or -1 if nothing moved.
 * @type {(root: Element, toStart: boolean) => number}
 */
export function scrollList(root, toStart) {
  /** @param {Element} box */
  const scrolls = box => box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY) && !box.matches('textarea,select');
  const scrollers = (/** @type {Element} */ outer) => [outer, ...outer.querySelectorAll('*')].filter(scrolls);
  const open = root.querySelector('[role=combobox][aria-expanded=true]'), page = root.ownerDocument;
  // A list that its combobox does not point to is the last thing that was added to the page.
  const popup = open && (page.getElementById(open.getAttribute('aria-controls') ?? '') ?? page.body.lastElementChild);
  const boxes = [popup, root].map(outer => (outer ? scrollers(outer) : [])).find(found => found.length) ?? [];
  for (let outer = root.parentElement; outer && !boxes.length; outer = outer.parentElement) if (scrolls(outer)) boxes.push(outer);
  const list = boxes.sort((a, b) => b.scrollHeight * b.clientWidth - a.scrollHeight * a.clientWidth)[0] ?? document.scrollingElement;
  const before = list.scrollTop;
  list.scrollTo({ top: toStart ? 0 : before + 0.9 * list.clientHeight, behavior: 'instant' });
  return list.scrollTop === before ? -1 : list.scrollHeight - list.clientHeight - list.scrollTop;
}

/** @type {(editor: Element, append: boolean) => void} */
export function selectContents(editor, append) {
  const code = codeEditor(editor);
  if (code?.navigateFileEnd) return append ? code.navigateFileEnd() : code.selectAll();
  if (code) return code.execCommand(append ? 'goDocEnd' : 'selectAll');
  const selection = editor.ownerDocument.getSelection();
  selection?.selectAllChildren(editor);
  if (append) selection?.collapseToEnd();
}

/**
 * Edits as the browser does, which rich editors accept where they discard changes to their DOM.
 * @type {(editor: Element, text: string) => void}
 */
export function insertText(editor, text) {
  const code = codeEditor(editor);
  // As pasted text, which is not indented and gets no closing brackets.
  if (code?.onPaste) code.execCommand(text ? 'paste' : 'del', { text });
  else if (!code) editor.ownerDocument.execCommand(text ? 'insertText' : 'delete', false, text);
  else if (!code.isReadOnly()) code.replaceSelection(text, 'end', 'paste');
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

/** @param {Element} element */
const keyboardTarget = element => (codeEditor(element) && element.querySelector('textarea')) ?? element;

/** @type {(element: Element) => void} */
export const focus = element => moveFocus(keyboardTarget(element), 'focus', 'focusin');

/** @type {(element: Element) => void} */
export const blur = element => moveFocus(keyboardTarget(element), 'blur', 'focusout');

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
