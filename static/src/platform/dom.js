// Building elements, and updating them in place. Strings always become text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/**
 * Attributes by name. `on…` is a listener, `style` an object of properties, `class` may be a
 * list with gaps, and `key` tells `morph` which element is which.
 * @typedef {Record<string, any>} Props
 */

/** Attributes that the browser or a tap sets, and that `morph` leaves alone. */
const UNMANAGED = ["open", "data-early"];

/** @type {WeakMap<Element, string[]>} */
const listeners = new WeakMap();

/** The elements that have a listener, or hold one that has. @type {WeakSet<Node>} */
const listening = new WeakSet();

/** @param {Child[]} children @param {Node[]} [found] @returns {Node[]} */
function nodes(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) nodes(child, found);
    else if (child instanceof Node) found.push(child);
    else if (child || child === 0) found.push(document.createTextNode(String(child)));
  }
  return found;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Props | Child} first @param {Child[]} rest
 */
function fill(element, first, rest) {
  const hasProps = first?.constructor === Object;
  const props = /** @type {Props} */ (hasProps ? first : {});
  const events = [];
  for (const name in props) {
    const value = props[name];
    if (value === undefined || value === null) continue;
    if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value === false) continue;
    else if (name.startsWith("on")) {
      Reflect.set(element, name, value);
      events.push(name);
    } else if (name === "style") {
      for (const property in value) element.style.setProperty(property, String(value[property]));
    } else if (name === "class")
      element.setAttribute(name, Array.isArray(value) ? value.filter(Boolean).join(" ") : value);
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : value);
  }
  if (events.length) listeners.set(element, events);
  const inside = nodes(hasProps ? rest : [/** @type {Child} */ (first), ...rest]);
  if (events.length || inside.some((node) => listening.has(node))) listening.add(element);
  for (const node of inside) element.appendChild(node);
  return element;
}

/**
 * An HTML element: its attributes, if it has any, and then its children.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Props | Child} [first] @param {Child[]} rest
 */
export const h = (tag, first, ...rest) => fill(document.createElement(tag), first, rest);

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Props | Child} [first] @param {Child[]} rest
 */
export const s = (tag, first, ...rest) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), first, rest);

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (old === fresh) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // Most of a page is as it was, which the browser can tell much faster than this.
  if (listening.has(fresh)) listening.add(old);
  else if (!listening.delete(old) && old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || UNMANAGED.includes(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The Content-Security-Policy refuses a style attribute, and allows the same through CSSOM.
    else if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
    if (name === "checked" || name === "selected") Reflect.set(old, name, value !== null);
  }
  const events = listeners.get(fresh) ?? [];
  for (const name of [...(listeners.get(old) ?? []), ...events]) {
    Reflect.set(old, name, Reflect.get(fresh, name));
  }
  listeners.set(old, events);
  if (old instanceof HTMLSelectElement && fresh instanceof HTMLSelectElement) refill(old, fresh);
  else morph(old, [...fresh.childNodes]);
}

/**
 * When an option leaves a list, the browser selects another, which then arrives selected too.
 * @param {HTMLSelectElement} old @param {HTMLSelectElement} fresh
 */
function refill(old, fresh) {
  const [known, chosen] = [[...old.options], fresh.value];
  morph(old, [...fresh.childNodes]);
  if ([...old.options].some((option) => !known.includes(option))) old.value = chosen;
}

/**
 * Make `parent` hold `children`, keeping the elements that are already there, and with them the
 * focus, what is being typed and the scroll position.
 * @param {Element} parent @param {Child[]} children
 */
export function morph(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const alike = spare.get(identity(node));
    if (alike) alike.push(node);
    else spare.set(identity(node), [node]);
  }
  const wanted = nodes(children).map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old) update(old, fresh);
    return old ?? fresh;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** An element that the page's template is sure to hold. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** An Enter that is not an input method's, which only confirms. @param {KeyboardEvent} event */
export const isEnter = ({ key, isComposing, keyCode }) =>
  // Safari ends the composition before this event, and tells only by the code.
  key === "Enter" && !isComposing && keyCode !== 229;

/** What was typed in the form that caused `event`. @param {Event} event */
export const typed = (event, name = "name") =>
  /** @type {HTMLInputElement} */ (field(event).querySelector(`[name=${name}]`)).value.trim();

/** What the field that caused `event` holds. @param {Event} event */
export const field = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);
