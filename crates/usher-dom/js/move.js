/**
 * Moves an element with its state. Scroll offsets are put back even after `moveBefore`, which scrolls to the focus.
 * @type {(parent: any, element: Element, before: Node | null) => void}
 */
export function moveElement(parent, element, before) {
  const focused = /** @type {HTMLElement | null} */ (element.ownerDocument.activeElement);
  const scrolled = [element, ...element.querySelectorAll('*')]
    .map(scroller => ({ scroller, left: scroller.scrollLeft, top: scroller.scrollTop }))
    .filter(({ left, top }) => left || top);
  const keepsState = parent.moveBefore && parent.isConnected && element.isConnected && parent.ownerDocument === element.ownerDocument;
  parent[keepsState ? 'moveBefore' : 'insertBefore'](element, before);
  if (!keepsState && element.contains(focused)) focused?.focus({ preventScroll: true });
  for (const { scroller, left, top } of scrolled) scroller.scrollTo({ left, top, behavior: 'instant' });
}
