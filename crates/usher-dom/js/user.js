// What the person at the screen does: where their caret is, what they have typed and not sent, and their own clicks.

const TEXT_FIELDS = 'textarea,[contenteditable],input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=range],[type=file])';
const PROMPT = '[role=alertdialog][data-usher-ignore]';
const SENDS = /^\s*(save|apply|update|submit|add|create|post|send|cancel|discard)\b/i;

/** The field that the person last typed or clicked in. @type {any} */
let caret;
/** How many actions are under way, and where the last of them left the focus. */
let loans = 0;
/** @type {Element | null} */
let parked = null;
/** @type {WeakSet<EventTarget>} */
let drafts = new WeakSet();

/** @type {(event: Event) => any} */
const targetOf = event => event.composedPath()[0];

/** @type {(type: string, handle: (event: any) => void, signal?: AbortSignal) => void} */
const onReal = (type, handle, signal) => addEventListener(type, event => event.isTrusted && handle(event), { capture: true, signal });

/** @type {(target: any) => boolean} */
const hasStrayed = target => !!caret?.isConnected && target !== caret && (loans > 0 || document.activeElement === parked || !!target.closest?.(PROMPT));

/**
 * Takes the focus back before the key has its effect, which then lands where the person meant it.
 * @type {(event: Event, text: string) => void}
 */
function giveBack(event, text) {
  caret.focus({ preventScroll: true });
  const hasFocus = caret.matches(':focus');
  // Behind a modal the field cannot take the focus. Once the agent is done, the keys are for the modal.
  if (!hasFocus && !loans) return;
  event.stopImmediatePropagation();
  if (hasFocus && event.type === 'keydown') return;
  event.preventDefault();
  if (hasFocus) document.execCommand('insertText', false, text);
  else if (text) caret.value += text;
}

onReal('pointerdown', event => caret = targetOf(event).closest?.(TEXT_FIELDS));
onReal('keydown', event => {
  const target = targetOf(event), isText = event.key?.length === 1;
  const isForTheText = isText || /^(Backspace|Delete|Process|Dead|Unidentified)$/.test(event.key) || (event.key === 'Enter' && !target.closest?.(PROMPT));
  if (isForTheText && hasStrayed(target)) giveBack(event, isText && !event.ctrlKey && !event.metaKey ? event.key : '');
  else if (!/^(Shift|Control|Alt|Meta)$/.test(event.key)) caret = event.key !== 'Tab' && target.closest?.(TEXT_FIELDS);
});
onReal('beforeinput', event => hasStrayed(targetOf(event)) && event.data ? giveBack(event, event.data) : (caret = targetOf(event)));

export const borrowFocus = () => void loans++;

export function returnFocus() {
  loans--;
  parked = document.activeElement;
}

// An agent's edit of a rich text is trusted too, but happens while it has the focus on loan.
onReal('input', event => (!loans || targetOf(event) === caret) && drafts.add(targetOf(event)));
addEventListener('submit', event => Array.from(targetOf(event).elements ?? [], field => drafts.delete(field)), { capture: true });
addEventListener('click', event => {
  const button = targetOf(event).closest?.('button,[role=button]');
  if (button && !button.form && SENDS.test(button.textContent) && !button.closest(PROMPT)) drafts = new WeakSet();
}, { capture: true });

const MAX_PRESSED = 5;
/** @type {string[]} */
const pressed = [];
addEventListener('click', event => {
  const control = targetOf(event).closest?.('a,button,summary,[role=button],[role=tab],[role=menuitem]');
  const border = control?.closest('[data-usher-ignore],[data-usher-view]');
  if (!control || border?.hasAttribute('data-usher-ignore') || control.querySelector('[data-usher-ignore]')) return;
  pressed.push((control.getAttribute('aria-label') || control.textContent.trim() || control.title || '').replace(/\s+/g, ' ').slice(0, 80));
  pressed.splice(0, pressed.length - MAX_PRESSED);
}, { capture: true });

/** The labels of the last links and buttons that were pressed, by which a dialog that has closed is found again. */
export const lastPressed = () => pressed;

/** @param {Element} field */
export const isDraft = field => drafts.has(field);

/**
 * Tells `hear` of each real press, release, key, keyboard click, input and Enter, until the result is aborted.
 * @param {(what: string, target: Element) => void} hear
 */
export function watchUser(hear) {
  const watch = new AbortController();
  /** @type {(type: string, name: (event: any) => string | false) => void} */
  const report = (type, name) => onReal(type, event => {
    const what = name(event);
    if (what && targetOf(event) instanceof Element) hear(what, targetOf(event));
  }, watch.signal);
  report('pointerdown', event => event.button === 0 && 'press');
  report('pointerup', () => 'release');
  report('keydown', ({ key }) => !/^(Shift|Control|Alt|Meta)$/.test(key) && (key === 'Enter' ? 'enter' : 'key'));
  report('click', event => event.detail === 0 && targetOf(event).matches?.(':focus') && 'click');
  report('input', () => 'input');
  return watch;
}
