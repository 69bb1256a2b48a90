// The scripts in this folder are joined into one module, in the order that the page lists them.

const STATES = {
  halted: "Halted",
  findings: "Findings",
  cannot_tell: "Cannot tell",
  clean: "Clean",
};

const summary = JSON.parse(document.getElementById("summary").textContent);

/** An element, such as `h("p.note", {title: "…"}, "text")`. Strings always become text nodes. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (value !== undefined) element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

/** Replaces an element's children, leaving out those that are empty or false. */
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) element.append(typeof child === "string" ? inert(child) : child);
  }
  return element;
}

/** Direction overrides would reorder what the reader sees, so they are spelled out. */
function inert(text) {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (c) => `\\u${c.charCodeAt(0).toString(16)}`);
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Places an element along its parent, from and to fractions of the parent's width. */
function span(element, from, to = from) {
  element.style.left = `${100 * from}%`;
  if (to > from) element.style.width = `${100 * (to - from)}%`;
  return element;
}

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (p) => `${Math.min(Math.round(100 * p), p < 1 ? 99 : 100)}%`;
const spaced = (name) => name.replaceAll("_", " ");
const stressed = (pieces) => pieces.map((piece, n) => (n % 2 ? h("b", piece) : piece));
const badge = (word, tone = word) => h(`span.badge.${tone.toLowerCase()}`, spaced(word));
