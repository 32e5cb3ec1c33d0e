/** Every view, filter and trace has an address after the #, so that it can be linked to. */
async function route(isFirst = false): Promise<void> {
  const address = location.hash;
  const [, name = "", parameters] = /^#?([^?]*)\??(.*)$/.exec(address) ?? [];
  const query = new URLSearchParams(parameters);
  const rules = query.get("rules") ?? "paper";
  const view =
    document.getElementById(`view-${name === "tables" ? `tables-${rules}` : name}`) ??
    document.getElementById("view-overview");
  if (!view) return;
  if (name === "traces") await showTraceList(view, query);
  if (name === "trace") await showTrace(view, query.get("id") ?? "");
  if (!location.hash.startsWith(`#${name}`) && location.hash !== address) return;

  for (const section of document.querySelectorAll<HTMLElement>("main > section")) section.hidden = section !== view;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    link.setAttribute("aria-current", String(link.hash.startsWith(`#${view.id.split("-")[1]}`)));
  }
  const target = document.getElementById(
    query.has("call") ? `call-${query.get("call")}` : `table-${rules}-${query.get("table")}`,
  );
  if (!isFirst)
    (target?.tabIndex === -1 && query.has("call") ? target : view.querySelector("h1"))?.focus({ preventScroll: true });
  if (target) target.scrollIntoView();
  else scrollTo(0, 0);
}

addEventListener("hashchange", () => route());
addEventListener("DOMContentLoaded", () => {
  void route(true);
  document.getElementById("theme")?.addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  });
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && location.hash.startsWith("#trace?")) location.hash = lastListAddress;
  const search = document.querySelector<HTMLElement>("#view-traces:not([hidden]) input");
  if (event.key !== "/" || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
