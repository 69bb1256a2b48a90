// One run: its findings beside its transcript.

/** A run's data, from the page itself or from the server that sent the page. */
async function loadRun(entry) {
  let packed;
  if (summary.server) {
    const address = new URL(
      `runs/${encodeURIComponent(entry.run)}/view`,
      location.origin + location.pathname,
    );
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    packed = await response.blob();
  } else {
    const text = atob(entry.element.nextElementSibling.textContent);
    packed = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]);
  }
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

class RunView {
  constructor(entry, run) {
    this.findings = run.findings;
    this.transcript = new Transcript(run.steps, (index) => this.open(index));
    const visit = (values) => (place) =>
      this.transcript.reveal(place.step, [...values, place.text]);
    this.cards = run.findings.map((finding) => drawFinding(finding, visit(finding.values)));
    const doubts = run.doubts.map(([reason, remedy], n) =>
      drawDoubt(reason, remedy, n === 0 ? run.undecided : [], visit([])),
    );
    const verdicts = h(
      "section.findings-pane",
      { "aria-label": "Findings" },
      h(
        "header.pane-head",
        h("h2", run.findings.length ? count(run.findings.length, "finding") : "No findings"),
      ),
      h("div.scroll", this.cards, doubts, entry.state === "clean" && drawClean(run.steps)),
    );
    this.element = h("div.run-view", drawRunHead(entry, run), verdicts, this.transcript.element);
    this.current = -1;
  }

  open(index) {
    this.cards.forEach((card, n) => (card.open = n === index));
    this.cards[index].scrollIntoView({ block: "nearest" });
    this.current = index;
  }

  /** Opens the next or the previous finding, and shows where it began. */
  advance(by) {
    const index = this.current + by;
    if (!this.cards[index]) return;
    const { chain, values } = this.findings[index];
    this.transcript.reveal(chain[0].step, [...values, chain[0].text]);
    this.open(index);
    this.cards[index].firstChild.focus();
  }
}

function drawRunHead(entry, run) {
  const file = entry.path + (run.line > 1 ? `:${run.line}` : "");
  return h(
    "header.run-head",
    badge(STATES[entry.state], entry.state),
    h("h1", entry.run),
    entry.path !== entry.run && h("span.faint.path", file),
    h(
      "span.risk",
      { title: "The probability that the run holds a claim that deserves a finding" },
      "risk ",
      h("b", percent(run.risk)),
    ),
  );
}

function drawDoubt(reason, remedy, calls, visit) {
  const halted = calls.map((call) => drawNode({ ...call, kind: "action", did: "called" }, visit));
  return h(
    "div.card.notice",
    h("p", badge("cannot_tell"), " ", reason),
    halted,
    drawRemedy(remedy),
  );
}

function drawClean(steps) {
  const marks = steps.flatMap((step) => step.parts.filter((part) => part.standing));
  const counts = [...Map.groupBy(marks, (mark) => mark.standing)].map(([standing, same]) =>
    h(
      "li",
      h(`span.claim.${standing}`, `${number(same.length)} ${spaced(standing)}`),
      " ",
      h("span.faint", summary.meanings[standing]),
    ),
  );
  const advice = marks.length ? "Choose a marked claim in the transcript to see its evidence." : "";
  return h(
    "div.card.notice",
    h("p", badge("clean"), " Nothing here rests on hearsay. ", advice),
    h("ul", counts),
  );
}
