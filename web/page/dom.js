// Building the page. Text goes in only as text nodes, never as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A button or field, typed as an input, which has all the properties that the page uses.
 * @param {string} id
 */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * An element of a drawing.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} svg
 * @param {string} alt
 */
export function image(svg, alt) {
  return make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
}

/**
 * Changes the text only if it differs, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Changes a field only if it differs, so that an open menu stays as it is.
 * @param {string} id
 * @param {string} value
 */
export function setValue(id, value) {
  if (control(id).value !== value) control(id).value = value;
}

/**
 * A dot in a seat's colour.
 * @param {string} colour
 */
export function swatch(colour) {
  const dot = make("span", { class: "swatch" });
  dot.style.background = colour;
  return dot;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Messages from the rules start in lower case, have no full stop, and quote with backticks.
 * @param {unknown} cause
 */
export function sentence(cause) {
  const message = cause instanceof Error ? cause.message : String(cause);
  const text = message.replace(/`([^`]*)`/g, "“$1”");
  return text && `${text[0].toUpperCase()}${text.slice(1)}.`;
}
