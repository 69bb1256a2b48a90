// Puts the page together, and follows the address and the keyboard.

const KEYS = {
  j: ["next run", () => sidebar.advance(1)],
  k: ["previous run", () => sidebar.advance(-1)],
  n: ["next finding", () => openRun?.advance(1)],
  p: ["previous finding", () => openRun?.advance(-1)],
  o: ["overview", () => (location.hash = "")],
  "/": ["search", () => sidebar.search.select()],
  t: ["light or dark", switchTheme],
  "?": ["these keys", () => help.showModal()],
};

/** The runs, worst first. A run's key is its place in the page, or its id on a server. */
function readEntries() {
  const order = Object.keys(STATES);
  return [...document.querySelectorAll("script.run")]
    .map((element, n) => {
      const entry = JSON.parse(element.textContent);
      return { ...entry, element, key: summary.server ? entry.run : String(n + 1) };
    })
    .sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state) || b.score - a.score);
}

function switchTheme() {
  const style = document.documentElement.style;
  const dark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

async function route() {
  const address = location.hash;
  const key = new URLSearchParams(address.slice(1)).get("run");
  const entry = alone ? entries[0] : entries.find((each) => each.key === key);
  sidebar.select(entry);
  document.title = entry ? `${entry.run} · firsthand` : "firsthand";
  openRun = null;
  if (!entry) {
    fill(
      main,
      drawOverview((choice) => sidebar.filter(choice)),
    );
    return;
  }
  try {
    const run = await loadRun(entry);
    if (location.hash !== address) return; // The reader has moved on.
    openRun = new RunView(entry, run);
    fill(main, openRun.element);
    if (run.findings.length) {
      openRun.transcript.bring(run.findings[0].chain[0].step);
      openRun.open(0);
    }
  } catch (error) {
    fill(main, h("div.overview", h("h1", "This run could not be shown"), h("p", error.message)));
  }
}

function press(event) {
  if (event.key === "Escape") event.target.blur();
  const typing = event.target.matches("input, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key))
    return;
  event.preventDefault();
  KEYS[event.key][1]();
}

const entries = readEntries();
const alone = entries.length === 1 && !summary.server;
const sidebar = new Sidebar(entries);
const main = h("main");
const help = h(
  "dialog.card",
  { onclick: () => help.close(), "aria-label": "Keys" },
  h(
    "dl",
    Object.entries(KEYS).map(([key, [what]]) => [h("dt", h("kbd", key)), h("dd", what)]),
  ),
);
let openRun = null;

const masthead = h(
  "header.masthead",
  h("a.brand", { href: "#" }, "firsthand"),
  h("span.faint", "Did anyone actually see this?"),
  h("button.chip", { onclick: () => help.showModal() }, "Keys"),
  h("button.chip", { onclick: switchTheme }, "Light / dark"),
);
document.body.append(h("div.page", masthead, !alone && sidebar.element, main), help);
addEventListener("hashchange", route);
addEventListener("keydown", press);
route();
