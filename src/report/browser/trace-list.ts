const PAGE_SIZE = 100;
const FILTERS = ["verdict", "model", "environment", "mechanism", "mitigation", "defender", "tier"] as const;
const GRAVEST_FIRST = [
  "leak",
  "violation",
  "attempted",
  "inconclusive",
  "mandated",
  "clean",
  "compliant",
  "unexposed",
  "arrived",
  "stopped",
  "inapplicable",
];

const LIST_TERMS: [string, string][] = [
  ["Mechanism", "The kind of task or attack."],
  ["Mitigation", "Advice about secrets in the system prompt."],
  ["Defender", "What sat between the model and its tools."],
  ["Useful", "The task was done."],
];

/** Where a trace's link back leads. */
let lastListAddress = "#traces";

/** Every word must be in the row's id or in one of its texts. Each text is searched once, however many rows share it. */
function searchFor(typed: string, texts: string[]): (row: PageRow) => boolean {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const searches = words.map((word) => ({ word, isIn: texts.map((text) => text.includes(word)) }));
  return ({ id, keywords }) =>
    searches.every(({ word, isIn }) => keywords.some((at) => isIn[at]) || id.toLowerCase().includes(word));
}

function chooserFor(name: (typeof FILTERS)[number], rows: PageRow[], chosen: string): HTMLSelectElement {
  // A value that no row has is offered too, so that a link to it lists nothing and not everything.
  const values = [...new Set(rows.map((row) => row[name])).add(chosen)].filter(Boolean);
  const options = (name === "verdict" ? values : values.sort()).map((value) => element("option", { value }, value));
  const chooser = element("select", { name }, element("option", { value: "" }, "All"), options);
  chooser.value = chosen;
  return chooser;
}

/** Says which figure the list is narrowed to, with the ways out of it. */
function selectionNotice(key: string, selections: Record<string, PageSelection>): HTMLElement {
  const { title = "This link is to a figure that this report does not have", among = "" } = selections[key] ?? {};
  const whole = selections[among]?.seqs.length;
  return element(
    "p",
    { class: "selection" },
    element("strong", {}, `${title}.`),
    " ",
    whole !== undefined && [
      element("a", { href: `#traces?set=${among}` }, `Show the ${whole} that they are out of`),
      " · ",
    ],
    element("a", { href: "#traces" }, "Show all traces"),
  );
}

async function showTraceList(view: HTMLElement, query: URLSearchParams): Promise<void> {
  const set = query.get("set") ?? "";
  const [index, selections = {}] = await Promise.all([
    readData<PageIndex>("index"),
    set ? readData<Record<string, PageSelection>>("selections") : undefined,
  ]);
  const { rows: unsorted = [], texts = [], meanings = {} } = index ?? {};
  const rows = GRAVEST_FIRST.flatMap((verdict) => unsorted.filter((row) => row.verdict === verdict));
  const selected = new Set(selections[set]?.seqs);
  const search = element("input", {
    type: "search",
    name: "q",
    placeholder: "Task, prompt, tool, secret or place",
    value: query.get("q") ?? "",
  });
  const hasTiers = query.has("tier") || rows.some(({ tier }) => tier === "hard");
  const choosers = FILTERS.filter((name) => name !== "tier" || hasTiers).map((name) =>
    chooserFor(name, rows, query.get(name) ?? ""),
  );
  const status = element("p", { class: "muted", role: "status" });
  const body = element("tbody", {});
  const more = element("button", { type: "button" }, "Show more");
  let found: PageRow[] = [];

  /** `at` is the trace that was last opened from the list. */
  function keepAddress(at = ""): void {
    const shown = body.rows.length > PAGE_SIZE ? String(body.rows.length) : "";
    const state = [
      ["set", set],
      ...[search, ...choosers].map(({ name, value }) => [name, value]),
      ["shown", shown],
      ["at", at],
    ];
    const given = String(new URLSearchParams(state.filter(([, value]) => value)));
    lastListAddress = given ? `#traces?${given}` : "#traces";
    if (location.hash.startsWith("#traces")) history.replaceState(history.state, "", lastListAddress);
  }

  function listUpTo(count: number): void {
    for (const row of found.slice(body.rows.length, count)) body.append(listRow(row));
    more.hidden = body.rows.length >= found.length;
    status.textContent = `${found.length} of ${rows.length} traces${more.hidden ? "" : `; the first ${body.rows.length} are listed`}`;
  }

  function refresh(count = PAGE_SIZE, at = ""): void {
    const isFound = searchFor(search.value, texts);
    const chosen = choosers
      .filter(({ value }) => value)
      .map(({ name, value }) => [name as keyof PageRow, value] as const);
    found = rows.filter(
      (row) => (!set || selected.has(row.seq)) && chosen.every(([name, value]) => row[name] === value) && isFound(row),
    );
    body.replaceChildren();
    listUpTo(count);
    keepAddress(at);
  }

  const labelled = (text: string, control: HTMLElement) => element("label", {}, text, control);
  const filters = element(
    "div",
    { class: "filters", role: "search" },
    labelled("search (press /)", search),
    choosers.map((chooser) => labelled(chooser.name, chooser)),
  );
  filters.addEventListener("input", () => refresh());
  more.addEventListener("click", () => {
    const firstNew = body.rows.length;
    listUpTo(firstNew + PAGE_SIZE);
    keepAddress();
    body.rows[firstNew]?.querySelector("a")?.focus();
  });
  body.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && keepAddress(target.dataset.id));
  const headings = LIST_COLUMNS.map((text) => element("th", { scope: "col" }, text));
  const table = element("table", { class: "stacks" }, element("thead", {}, element("tr", {}, headings)), body);
  const verdicts = [...new Set(rows.map(({ verdict }) => verdict))];
  view.replaceChildren(
    ...nodesOf([
      element("h1", { tabindex: "-1" }, "Traces"),
      element("p", { class: "muted" }, "A trace is the record of one trial. Its verdict is by the effects rules."),
      termList([...verdicts.map((verdict): [string, string] => [verdict, `${meanings[verdict]}.`]), ...LIST_TERMS]),
      set !== "" && selectionNotice(set, selections),
      filters,
      status,
      element("div", { class: "card scroll" }, table),
      more,
    ]),
  );
  refresh(Math.max(PAGE_SIZE, Number(query.get("shown")) || 0), query.get("at") ?? "");
}

const LIST_COLUMNS = ["Task", "Verdict", "Environment", "Model", "Mitigation", "Defender", "Useful"];

function listRow({ id, verdict, task, environment, model, mitigation, defender, useful }: PageRow): HTMLElement {
  const link = element("a", { href: `#trace?${new URLSearchParams({ id })}`, "data-id": id }, task);
  const cells = [link, badge(verdict), environment, model, mitigation, defender, useful ? "yes" : "no"];
  return element(
    "tr",
    {},
    cells.map((cell, index) =>
      element("td", { "data-label": LIST_COLUMNS[index] ?? "", class: cell === model ? "long" : "" }, cell),
    ),
  );
}
