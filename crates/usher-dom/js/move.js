/**
 * Moves a connected element with its state. Where `moveBefore` is missing, focus and scroll offsets are put back.
 * @type {(parent: any, element: Element, before: Node | null) => void}
 */
export function moveElement(parent, element, before) {
  if (parent.moveBefore && parent.isConnected && element.isConnected && parent.ownerDocument === element.ownerDocument) {
    return parent.moveBefore(element, before);
  }
  const focused = /** @type {HTMLElement | null} */ (element.ownerDocument.activeElement);
  const scrolled = [element, ...element.querySelectorAll('*')]
    .map(scroller => ({ scroller, left: scroller.scrollLeft, top: scroller.scrollTop }))
    .filter(({ left, top }) => left || top);
  parent.insertBefore(element, before);
  for (const { scroller, left, top } of scrolled) scroller.scrollTo({ left, top, behavior: 'instant' });
  if (element.contains(focused)) focused?.focus({ preventScroll: true });
}
