// Writes to an editor such as Monaco, which shows only some of its text and offers a page no other way to it.
// The events carry their own data, so the user's clipboard is not touched.

/** @param {Element} editor */
const keyboardTarget = editor => editor.querySelector('[role=textbox]') ?? editor;

/** @type {(editor: Element, key: string, keyCode: number, isShortcut: boolean) => void} */
function press(editor, key, keyCode, isShortcut) {
  const held = { [/Mac|iP/.test(navigator.platform) ? 'metaKey' : 'ctrlKey']: isShortcut };
  keyboardTarget(editor).dispatchEvent(new KeyboardEvent('keydown', { key, keyCode, bubbles: true, cancelable: true, ...held }));
}

/** Sends a clipboard event with the whole text selected. @type {(editor: Element, type: string, clipboardData: DataTransfer) => void} */
function sendForAll(editor, type, clipboardData) {
  /** @type {HTMLElement} */ (keyboardTarget(editor)).focus({ preventScroll: true });
  press(editor, 'a', 65, true);
  keyboardTarget(editor).dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true }));
}

/** It gives nothing where the page has another use for the shortcut that selects all. @param {Element} editor */
export function copyAll(editor) {
  const data = new DataTransfer();
  sendForAll(editor, 'copy', data);
  // Left selected, all of it would be replaced by the user's next key.
  press(editor, 'ArrowRight', 39, false);
  const text = data.getData('text/plain');
  // With no selection, Monaco copies the caret's line.
  if (!data.getData('vscode-editor-data').includes('"isFromEmptySelection":true')) return text;
  return editor.querySelector('.view-lines')?.textContent.trim() ? undefined : '';
}

/** @type {(editor: Element, text: string) => void} */
export function pasteOver(editor, text) {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  sendForAll(editor, text ? 'paste' : 'cut', data);
}
