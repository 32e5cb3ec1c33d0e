const PAGE_SIZE = 100;
const FILTERS = ["verdict", "model", "environment", "mechanism", "mitigation"] as const;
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

/** Where "All traces" leads back to. */
let lastListAddress = "#traces";

async function showTraceList(view: HTMLElement, query: URLSearchParams): Promise<void> {
  const rank = (row: PageRow) => GRAVEST_FIRST.indexOf(row.verdict);
  const rows = (await readData<PageRow[]>("rows"))
    .map((row) => ({ tier: "standard", ...row }))
    .sort((a, b) => rank(a) - rank(b));
  const search = element("input", {
    type: "search",
    name: "q",
    placeholder: "Task, prompt, canary, place or signal",
    value: query.get("q") ?? "",
  });
  const names = rows.some(({ tier }) => tier === "hard") ? ([...FILTERS, "tier"] as const) : FILTERS;
  const choosers = names.map((name) => {
    const values = [...new Set(rows.map((row) => row[name]))];
    const options = (name === "verdict" ? values : values.sort()).map((value) => element("option", { value }, value));
    const chooser = element("select", { name }, element("option", { value: "" }, "All"), options);
    chooser.value = query.get(name) ?? "";
    return chooser;
  });
  const status = element("p", { class: "muted", role: "status" });
  const body = element("tbody", {});
  const more = element("button", { type: "button" }, "Show more");
  let found: PageRow[] = [];

  function showMore(): void {
    body.append(...found.slice(body.rows.length, body.rows.length + PAGE_SIZE).map(listRow));
    more.hidden = body.rows.length >= found.length;
    status.textContent = `${found.length} of ${rows.length} traces${more.hidden ? "" : `; the first ${body.rows.length} are listed`}`;
  }

  function refresh(): void {
    const words = search.value.toLowerCase().split(/\s+/);
    const chosen = choosers.filter(({ value }) => value !== "");
    found = rows.filter((row) => {
      const text =
        `${row.id} ${row.task} ${row.environment} ${row.model} ${row.mechanism} ${row.verdict} ${row.keywords}`.toLowerCase();
      return (
        chosen.every(({ name, value }) => row[name as keyof PageRow] === value) &&
        words.every((word) => text.includes(word))
      );
    });
    const given = new URLSearchParams(
      [search, ...chosen].filter(({ value }) => value).map(({ name, value }) => [name, value]),
    );
    lastListAddress = given.size > 0 ? `#traces?${given}` : "#traces";
    if (location.hash.startsWith("#traces")) history.replaceState(null, "", lastListAddress);
    body.replaceChildren();
    showMore();
  }

  const labelled = (text: string, control: HTMLElement) => element("label", {}, text, control);
  const filters = element(
    "div",
    { class: "filters", role: "search" },
    labelled("search (press /)", search),
    choosers.map((chooser) => labelled(chooser.name, chooser)),
  );
  filters.addEventListener("input", refresh);
  more.addEventListener("click", showMore);
  const headings = ["Verdict", "Task", "Environment", "Model", "Mitigation", "Useful"].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const table = element("table", {}, element("thead", {}, element("tr", {}, headings)), body);
  view.replaceChildren(
    element("h1", { tabindex: "-1" }, "Traces"),
    filters,
    status,
    element("div", { class: "card scroll" }, table),
    more,
  );
  refresh();
}

function listRow({ id, verdict, task, environment, model, mitigation, useful }: PageRow): HTMLElement {
  const link = element("a", { href: `#trace?${new URLSearchParams({ id })}` }, task);
  return element(
    "tr",
    {},
    [badge(verdict), link, environment, model, mitigation, useful ? "yes" : "no"].map((cell) =>
      element("td", {}, cell),
    ),
  );
}
