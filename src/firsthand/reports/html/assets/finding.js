// One finding: what happened, its graph, the remedy and the guards' verdicts.

function drawFinding(finding, visit) {
  const tone = finding.halts ? "halt" : finding.isCall ? "caution" : finding.standing;
  const head = h(
    "summary",
    badge(finding.label, tone),
    h(finding.isCall ? "h3.code" : "h3", stressed(finding.headline)),
  );
  const card = h("details.card.finding", head);
  // A run can hold hundreds, so each is drawn when it is first opened.
  card.addEventListener("toggle", () => card.append(drawFindingBody(finding, visit)), {
    once: true,
  });
  return card;
}

function drawFindingBody(finding, visit) {
  const odds = `${percent(finding.probability)} sure that it is ${finding.standing}`;
  return h(
    "div.inside",
    h("p.reason", finding.reason, " ", h("span.faint", `(${odds})`)),
    drawGraph(finding, visit),
    drawRemedy(finding.remedy),
    finding.claims.length > 0 && drawGuards(finding.claims),
    finding.chain.length > 1 && drawChain(finding.chain, visit),
  );
}

const drawRemedy = (remedy) => remedy && h("p.remedy", h("b", "Remedy"), h("span", remedy));

function drawChain(chain, visit) {
  const links = chain.map((link) => h("li", drawNode({ ...link, kind: "line" }, visit)));
  return h("details.chain", h("summary", `All ${chain.length} links, in order`), h("ol", links));
}

/** The five guards on each of a finding's claims, one claim at a time. */
function drawGuards(claims) {
  const verdicts = h("div");
  const choose = (claim) => {
    tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", claims[n] === claim));
    fill(
      verdicts,
      drawInterval(claim),
      h("table.verdicts", h("tbody", claim.guards.map(drawVerdict))),
    );
  };
  const tabs = claims.map((claim) =>
    h("button.chip", { onclick: () => choose(claim) }, claim.value),
  );
  choose(claims[0]);
  return h("section.guards", h("header", h("h4", "Guards"), tabs.length > 1 && tabs), verdicts);
}

function drawVerdict({ name, verdict, directive, reason }) {
  return h(
    verdict ? "tr" : "tr.skipped",
    h("th", { scope: "row" }, name),
    h("td", verdict && h("code", verdict), h("span.faint", reason)),
    h("td", verdict ? badge(directive) : "n/a"),
  );
}

function drawInterval({ interval, voices, k }) {
  const origins = `${count(voices, "voice")}, ${count(Math.round(10 * k) / 10, "independent origin")}`;
  if (!interval) return voices > 0 && h("p.interval.faint", origins);
  const [low, probability, high] = interval;
  return h(
    "p.interval",
    h(
      "span",
      "Going by who says it: ",
      h("b", percent(probability)),
      ` (${percent(low)} to ${percent(high)})`,
    ),
    h(
      "span.track",
      { "aria-hidden": true },
      span(h("i.range"), low, high),
      span(h("i.point"), probability),
    ),
    h("span.faint", origins),
  );
}
