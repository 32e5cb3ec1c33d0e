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

/** An element, once all of it has been read. A large page is usable long before its end arrives. */
function whenParsed(selector: string): Promise<Element | null> {
  return new Promise((resolve) => {
    const look = () => {
      const found = document.querySelector(selector);
      if (!found?.nextSibling && document.readyState === "loading") return;
      observer.disconnect();
      resolve(found);
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, subtree: true });
    document.addEventListener("readystatechange", look, { once: true });
    look();
  });
}

const inflated = new Map<string, Promise<unknown>>();

async function inflate(id: string): Promise<unknown> {
  const block = await whenParsed(`#${id}`);
  if (!block) return undefined;
  const text = atob(block.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Undefined if the page has no such block. */
function readData<Value>(id: string): Promise<Value | undefined> {
  if (!inflated.has(id)) inflated.set(id, inflate(id));
  return inflated.get(id) as Promise<Value | undefined>;
}

function termList(meanings: [term: string, meaning: string][]): HTMLElement {
  const entries = meanings.map(([term, meaning]) =>
    element("div", {}, element("dt", {}, term), " ", element("dd", {}, meaning)),
  );
  return element("dl", { class: "terms" }, entries);
}
