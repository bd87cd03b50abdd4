/** Making and finding elements. Text only ever goes in as text. */

/** @typedef {Node | string | null | false} Child */
/** @typedef {Record<string, string | number | boolean>} Attributes */

export const DOUBLE_TAP_MS = 500;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One that is false is left out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: string, press: () => void, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, press, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", press);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const buttonById = (id) => /** @type {HTMLButtonElement} */ (byId(id));

/**
 * The same values again within a moment are a bounce of the finger, and are passed over.
 * @type {(form: HTMLElement, submit: () => void) => void}
 */
export function onSubmit(form, submit) {
  let last = { values: "", at: -Infinity };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = JSON.stringify([...form.querySelectorAll("input")].map((field) => field.value));
    if (values === last.values && event.timeStamp - last.at < DOUBLE_TAP_MS) return;
    last = { values, at: event.timeStamp };
    submit();
  });
}

/**
 * Set the text only if it differs, or a screen reader would say it again.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * `replaceChildren`, which the oldest televisions lack.
 * @type {(element: Element, ...children: Child[]) => void}
 */
export function refill(element, ...children) {
  element.textContent = "";
  fill(element, {}, children);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draw an element's children again, but only when what they are drawn from has changed.
 * @type {(element: Element, source: unknown, draw: () => Child[]) => void}
 */
export function redraw(element, source, draw) {
  const key = JSON.stringify(source);
  if (drawnFrom.get(element) !== key) {
    drawnFrom.set(element, key);
    refill(element, ...draw());
  }
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
