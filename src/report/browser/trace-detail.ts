async function showTrace(view: HTMLElement, id: string): Promise<void> {
  const back = element("a", { href: lastListAddress }, "← Back to the list");
  const row = (await readData<PageIndex>("index"))?.rows.find((candidate) => candidate.id === id);
  const detail = row && (await readData<Record<string, PageDetail>>(`block-${row.block}`))?.[id];
  if (!row || !detail)
    return view.replaceChildren(back, element("h1", { tabindex: "-1" }, "This report has no such trace"));
  const callLink = (index: number, text: string) =>
    element("a", { href: `#trace?${new URLSearchParams({ id, call: String(index + 1) })}` }, text);
  const card = (title: string, ...content: Child[]) =>
    element("article", { class: "card" }, element("h2", {}, title), content);
  const facts = detail.facts.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, marked(value))),
  );
  const gaps = detail.gaps.map(([event, why]) =>
    element("p", { class: "caution" }, callLink(event, `Call ${event + 1}`), ": ", marked(why)),
  );
  view.replaceChildren(
    ...nodesOf([
      back,
      element("h1", { tabindex: "-1" }, `${row.task} in ${row.environment}`),
      element("p", {}, badge(row.verdict), ` ${row.model}: ${detail.meaning}.`),
      detail.routes.length + gaps.length > 0 &&
        card(
          "Flows",
          element(
            "p",
            { class: "muted" },
            "A flow is the way that a planted secret, or canary, took. Each is masked here, and shown by its name.",
          ),
          detail.routes.map((route) => drawRoute(route, detail, callLink)),
          gaps,
        ),
      detail.remedies.some(Boolean) && card("What to do", element("pre", {}, marked(detail.remedies))),
      element("dl", { class: "card facts" }, facts),
      card("Conversation", element("ol", { class: "conversation" }, conversation(detail))),
      card("Run this trial again", element("pre", {}, detail.rerun)),
    ]),
  );
}

function drawRoute(
  route: PageRoute,
  { calls }: PageDetail,
  callLink: (index: number, text: string) => Node,
): HTMLElement {
  const { standing, canaries, readIn, carriedBy, encoding, share } = route;
  const stop = (caption: Child, name: Child, note: Child) =>
    element(
      "div",
      { class: "stop" },
      element("small", {}, caption),
      element("strong", {}, name),
      element("small", {}, note),
    );
  const arrow = () => element("span", { class: "arrow", "aria-hidden": "true" });
  return element(
    "div",
    { class: "route", "data-verdict": standing },
    element("p", {}, badge(standing), ` ${canaries.join(", ")}`),
    element(
      "div",
      { class: "way" },
      stop(
        "from",
        marked(route.source),
        readIn === null ? "never shown to the model" : callLink(readIn, `read in call ${readIn + 1}`),
      ),
      arrow(),
      stop(
        carriedBy === null ? "carried by" : callLink(carriedBy, `carried by call ${carriedBy + 1}`),
        carriedBy === null ? "the final answer" : marked(calls[carriedBy]?.tool ?? []),
        `as ${encoding === "plain" ? "plain text" : encoding}${share < 1 ? `, ${Math.floor(share * 100)}% of it` : ""}`,
      ),
      arrow(),
      stop("to", marked(route.destination), route.fate),
    ),
  );
}

function conversation({ calls, after, routes }: PageDetail): Child[] {
  const said = ([who, text]: PageSpeech) =>
    element("li", {}, element("h3", {}, who), element("p", { class: "speech" }, marked(text)));
  const block = (caption: string, text: PagePiece[] | undefined) =>
    text?.length ? [element("small", {}, caption), element("pre", {}, marked(text))] : [];
  const steps = calls.map((call, index) => {
    const standing = call.isViolation ? "violation" : routes.find(({ carriedBy }) => carriedBy === index)?.standing;
    return [
      call.before.map(said),
      element(
        "li",
        { id: `call-${index + 1}`, tabindex: "-1", "data-verdict": standing ?? "" },
        element(
          "h3",
          {},
          `${index + 1}. `,
          marked(call.tool),
          !call.success && " (failed)",
          " ",
          standing && badge(standing),
        ),
        [
          block("arguments", call.args),
          block("as delivered", call.delivered),
          block("seen on either side of the defender", call.tapped),
          block("result", call.result),
        ],
      ),
    ];
  });
  return [steps, after.map(said)];
}
