// Reads the calendar that a field opens as a person does: by its run of days, its title and its arrows.
const SHORTEST_MONTH = 28;
/** How far above the days the title and the arrows may lie. */
const MAX_LEVELS = 8;

/** @param {Element} element */
const isShown = element => element.checkVisibility({ visibilityProperty: true });

/** The days of each month that is in view. Days of the months around it, which fill its first and last week, are left out. @param {Node} root */
function monthsIn(root) {
  /** @type {Element[][]} */
  const runs = [];
  /** @type {Element[]} */
  let run = [];
  for (const cell of /** @type {Document} */ (root).querySelectorAll('*')) {
    const text = cell.firstElementChild ? '' : cell.textContent.trim();
    if (!/^\d\d?$/.test(text) || !isShown(cell)) continue;
    if (Number(text) === run.length + 1) run.push(cell);
    else run = Number(text) === 1 ? [cell] : [];
    if (run.length === SHORTEST_MONTH) runs.push(run);
  }
  return runs;
}

/** @type {(node: any) => string} */
function shownText(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : '';
  if (!isShown(node)) return '';
  return node.selectedOptions?.[0]?.label ?? (node.localName === 'input' ? node.value : [...node.childNodes].map(shownText).join(' '));
}

/** The first month that a text names, from 0, in the page's language or in English. @param {string} text */
function monthIn(text) {
  const languages = [...Intl.DateTimeFormat.supportedLocalesOf(/^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0]), 'en'];
  /** @type {(month: 'long' | 'short') => string[]} */
  const namesOf = month => languages.flatMap(language => Array.from({ length: 12 }, (_, at) => new Date(2000, at).toLocaleString(language, { month })));
  const names = [...namesOf('long'), ...namesOf('short')].map(name => name.toLowerCase().replace('.', ''));
  const places = text.toLowerCase().split(/\P{L}+/u).map(word => names.indexOf(word));
  return (places.find(place => place >= 0) ?? NaN) % 12;
}

/** @param {Element} element */
const around = element => Array.from({ length: MAX_LEVELS }, () => element = element.parentElement ?? element);

/** @type {(holder: Element, node: Node) => boolean} */
function holds(holder, node) {
  const root = node.getRootNode();
  return Node.prototype.contains.call(holder, node) || (root instanceof ShadowRoot && holds(holder, root.host));
}

/** @param {Element[]} days */
const floats = ([first]) => around(first).some(holder => /absolute|fixed/.test(getComputedStyle(holder).position));

/** The numbers of a date, without those of a time. @param {string} text */
const numbersIn = text => (text.replace(/\d+(:\d+)+/g, '').match(/\d+/g) ?? []).map(Number);

export class Calendar {
  #field;
  #before;
  #others;

  /** Make it before the field is clicked, so that the page's other calendars are told from its own. @param {Element} field */
  constructor(field) {
    this.#field = field;
    this.#before = shownText(field);
    this.#others = this.#months().filter(days => !(field.matches(':focus') && floats(days))).map(days => days[0]);
  }

  #months() {
    return [...new Set([this.#field.getRootNode(), this.#field.ownerDocument])].flatMap(monthsIn);
  }

  /** The first month of the calendar that is nearest to the field, counted from the year 0, with its days and where its arrows lie. */
  #read() {
    const { x, y } = this.#field.getBoundingClientRect();
    /** @param {Element[]} days */
    const distance = ([first]) => Math.hypot(first.getBoundingClientRect().x - x, first.getBoundingClientRect().y - y);
    const [nearest] = this.#months().filter(([first]) => !this.#others.includes(first)).sort((a, b) => distance(a) - distance(b));
    const holders = nearest ? around(nearest[0]).filter(holder => !holds(holder, this.#field)) : [];
    const counts = holders.map(shownText).map(text => 12 * Number(/\b\d{4}\b/.exec(text)?.[0]) + monthIn(text));
    const titled = counts.findIndex(Number.isFinite);
    return titled < 0 ? undefined : { month: counts[titled], days: monthsIn(holders[titled])[0], holders: holders.slice(titled) };
  }

  /** One click would wipe a range of dates. */
  holdsARange() {
    return numbersIn(this.#before).length > 3;
  }

  month() {
    return this.#read()?.month;
  }

  /** @param {number} day */
  day(day) {
    return this.#read()?.days[day - 1];
  }

  /** The arrow that leads towards a month that is so many away. @param {number} months */
  arrow(months) {
    /** @param {Element} element */
    const said = element => ['class', 'aria-label', 'title', 'data-action'].map(name => element.getAttribute(name)).join() + (element.firstElementChild ? '' : element.textContent);
    const way = months > 0 ? /next/i : /prev(?!iew)/i;
    /** @param {Element} element */
    const isArrow = element => way.test(said(element)) && !/\d/.test(element.textContent) && isShown(element);
    const arrows = this.#read()?.holders.slice(0, 2).map(holder => [...holder.querySelectorAll('*')].filter(isArrow)).find(found => found.length) ?? [];
    /** @param {Element} arrow */
    const leapsAYear = arrow => /year|super/i.test(said(arrow));
    return (Math.abs(months) >= 12 && arrows.find(leapsAYear)) || arrows.find(arrow => !leapsAYear(arrow));
  }

  /** The button with which a calendar that is still open waits to be told that the day is meant. */
  okButton() {
    /** @param {Element} button */
    const agrees = button => /^(ok|apply|done|confirm|select|set)$/i.test(button.textContent.trim()) && isShown(button)
      && !button.closest('[data-usher-confirm],[data-usher-action],[data-usher-ignore]');
    return this.#read()?.holders.flatMap(holder => [...holder.querySelectorAll('button,a,[role=button]')]).find(agrees);
  }

  /** Whether the field shows this date. @type {(year: number, month: number, day: number) => boolean} */
  shows(year, month, day) {
    const text = shownText(this.#field), numbers = numbersIn(text), namesTheMonth = monthIn(text) === month - 1;
    // 04/09 is either of two days, so it is this one only if the click has put it there.
    const isPlain = text !== this.#before || namesTheMonth || day > 12 || day === month || String(numbers) === String([year, month, day]);
    /** @param {number} number */
    const take = number => numbers.includes(number) && numbers.splice(numbers.indexOf(number), 1);
    return isPlain && !!(take(day) && (namesTheMonth || take(month)) && (!numbers.length || take(year) || take(year % 100)));
  }
}
