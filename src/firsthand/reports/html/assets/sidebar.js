// The list of runs, worst first, with its search and filters.

const ROWS_A_PAGE = 200;

const addressOf = (entry) => `#run=${encodeURIComponent(entry.key)}`;

function drawEntry(entry) {
  return h(
    `a.entry.${entry.state}`,
    { href: addressOf(entry), title: STATES[entry.state] },
    h(
      "span.by",
      h("b", entry.run),
      h(
        "span.faint",
        entry.findings ? count(entry.findings, "finding") : STATES[entry.state].toLowerCase(),
      ),
    ),
    entry.headline && h("span.quote", entry.headline),
  );
}

class Sidebar {
  constructor(entries) {
    this.entries = entries;
    const refresh = () => this.refresh();
    this.search = h("input", {
      type: "search",
      placeholder: "Search runs, values, agents, tools",
      "aria-label": "Search",
      value: summary.server?.query,
      oninput: refresh,
      onkeydown: (event) => event.key === "Enter" && this.submit(),
    });
    const menu = (label, values, name = (value) => value) =>
      h(
        "select",
        { "aria-label": label, onchange: refresh },
        h("option", { value: "" }, label),
        values.map((value) => h("option", { value }, name(value))),
      );
    const all = (field) => [...new Set(entries.flatMap((entry) => entry[field]))].sort();
    this.menus = {
      state: menu("Status", Object.keys(STATES), (state) => STATES[state]),
      standing: menu("Standing", all("standings"), spaced),
      agent: menu("Agent", all("agents")),
    };
    this.total = h("span.faint", { role: "status" });
    this.list = h("div.scroll");
    this.overview = h("a.link", { href: "#" }, "Overview");
    this.element = h(
      "nav.sidebar",
      { "aria-label": "Runs" },
      h("div.filters", this.search, Object.values(this.menus), h("p", this.overview, this.total)),
      this.list,
    );
    this.refresh();
  }

  /** Sets the menus to a choice such as `{agent: "payer"}`, and clears the others. */
  filter(choice) {
    for (const [name, menu] of Object.entries(this.menus)) menu.value = choice[name] ?? "";
    this.refresh();
  }

  /** Opens the first match, or asks the server where it holds more runs than the page. */
  submit() {
    const server = summary.server;
    if (server?.partial && this.search.value !== server.query) {
      location.href = `?q=${encodeURIComponent(this.search.value)}`;
    } else if (this.matches.length) {
      location.hash = addressOf(this.matches[0]);
      this.search.blur();
    }
  }

  refresh() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    const { state, standing, agent } = this.menus;
    this.matches = this.entries.filter(
      (entry) =>
        (!state.value || entry.state === state.value) &&
        (!standing.value || entry.standings.includes(standing.value)) &&
        (!agent.value || entry.agents.includes(agent.value)) &&
        words.every((word) => entry.words.includes(word)),
    );
    const [shown, all] = [this.matches.length, this.entries.length];
    const share =
      shown < all
        ? `${number(shown)} of ${count(all, "run")}`
        : `${count(all, "run")}, worst first`;
    fill(
      this.total,
      summary.server?.partial ? `${count(shown, "run")}; Enter searches all` : share,
    );
    this.rows = [];
    fill(this.list, !shown && all > 0 && h("p.empty.faint", "No run matches."));
    this.extend(ROWS_A_PAGE);
    this.list.scrollTop = 0;
  }

  /** Draws the first `length` rows. More follow as the reader nears their end. */
  extend(length) {
    const rows = this.matches.slice(this.rows.length, length).map(drawEntry);
    for (const row of rows) this.list.append(row);
    this.rows = this.rows.concat(rows);
    this.rows[this.matches.indexOf(this.current)]?.setAttribute("aria-current", "page");
    this.list.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.list;
      if (scrollHeight - scrollTop < 3 * clientHeight) this.extend(this.rows.length + ROWS_A_PAGE);
    };
  }

  select(entry) {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.current = entry;
    const index = this.matches.indexOf(entry);
    this.extend(index + 1);
    this.rows[index]?.scrollIntoView({ block: "nearest" });
  }

  advance(by) {
    const next = this.matches[this.matches.indexOf(this.current) + by];
    if (!next) return;
    this.select(next);
    location.hash = addressOf(next);
  }
}
