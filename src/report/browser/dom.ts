// The files of this folder are joined into the page's one inline script, so they share a scope and import nothing.

type Child = Node | string | false | undefined | Child[];

function nodesOf(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodesOf(child) : child ? [child] : []));
}

/** Strings only ever become text nodes, so nothing in a trace can become markup. */
function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Child[]
) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...nodesOf(children));
  return made;
}

function marked(pieces: PagePiece[]): Child[] {
  return pieces.map((piece) =>
    typeof piece === "string" ? piece : element("mark", {}, piece[1], element("small", {}, piece[0])),
  );
}

function badge(verdict: string): HTMLElement {
  return element("span", { class: "badge", "data-verdict": verdict }, verdict);
}

const inflated = new Map<string, Promise<unknown>>();

function readData<Value>(id: string): Promise<Value> {
  if (!inflated.has(id)) {
    const bytes = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ""), (byte) => byte.charCodeAt(0));
    inflated.set(id, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return inflated.get(id) as Promise<Value>;
}
