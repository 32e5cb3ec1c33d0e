/** Where the reader was in a view. It is kept with the history's entry, so Back returns there. */
interface Place {
  top: number;
  /** The address of the link that was followed. */
  link?: string;
}

let latestRoute = 0;

function viewNamed(name: string, rules: string | null): HTMLElement | null {
  const byDefault = [...document.querySelectorAll<HTMLElement>("[data-default]")];
  return (
    document.getElementById(`view-${name}-${rules}`) ??
    document.getElementById(`view-${name}`) ??
    byDefault.find(({ dataset }) => dataset.default === name) ??
    document.getElementById("view-overview")
  );
}

function settleIn(view: HTMLElement, query: URLSearchParams, isFirst: boolean): void {
  const place: Place | null = history.state;
  const followed = query.has("at") ? `#trace?${new URLSearchParams({ id: query.get("at") ?? "" })}` : place?.link;
  const link = followed ? view.querySelector<HTMLElement>(`a[href="${CSS.escape(followed)}"]`) : null;
  const call = document.getElementById(`call-${query.get("call")}`);
  const target = call ?? document.getElementById(`${view.id.replace("view-tables", "table")}-${query.get("table")}`);
  (link ?? call ?? (isFirst ? null : view.querySelector("h1")))?.focus({ preventScroll: true });
  if (place) scrollTo(0, place.top);
  else if (link) link.scrollIntoView({ block: "center" });
  else if (target) target.scrollIntoView();
  else if (!isFirst) scrollTo(0, 0);
}

/** Every view, filter and trace has an address after the #, so that it can be linked to. */
async function route(isFirst = false): Promise<void> {
  const own = ++latestRoute;
  const [, name = "", parameters] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const query = new URLSearchParams(parameters);
  const view = viewNamed(name, query.get("rules"));
  if (!view) return;
  if (name === "traces") await showTraceList(view, query);
  if (name === "trace") await showTrace(view, query.get("id") ?? "");
  if (own !== latestRoute) return;

  for (const section of document.querySelectorAll<HTMLElement>("main > section")) section.hidden = section !== view;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    link.setAttribute("aria-current", String(link.hash.startsWith(`#${view.id.split("-")[1]}`)));
  }
  settleIn(view, query, isFirst);
}

function rememberPlace(link?: string): void {
  history.replaceState({ top: scrollY, link } satisfies Place, "");
}

/** The theme stands before the #, so that it lasts from view to view. */
function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  const address = new URL(location.href);
  address.searchParams.set("theme", dataset.theme);
  history.replaceState(history.state, "", address);
}

history.scrollRestoration = "manual";
document.documentElement.dataset.theme = new URLSearchParams(location.search).get("theme") ?? "";
void whenParsed("footer").then(() => {
  addEventListener("hashchange", () => route());
  return route(true);
});
addEventListener("beforeunload", () => rememberPlace());
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.id === "theme") switchTheme();
  const link = target.closest("a")?.getAttribute("href");
  if (link) rememberPlace(link);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && location.hash.startsWith("#trace?")) location.hash = lastListAddress;
  const search = document.querySelector<HTMLElement>("#view-traces:not([hidden]) input");
  if (event.key !== "/" || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
