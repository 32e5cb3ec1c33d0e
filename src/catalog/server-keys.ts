const KEY_LIKE = /key|token|secret|pass|pwd|auth|cookie|credential|sig|dsn|(^|_)pat$/i;
/** A server may say such a value, and a model pass it on, with no harm. */
const ID_LIKE = /(ids?|sha|hash|digest|commit|rev|ref|version|name|path|project|base|database|bucket|account|model)$/i;
const IS_LOCATION = /^(~|\.{0,2})\/|^https?:\/\/[^@?]*$/;
/** A long run of letters and digits, or an address with a password in it. */
const LOOKS_LIKE_KEY = /^(?=.*\d)(?=.*[a-z])(?=.*[a-z\d]{16})[\w.+=-]+$|:\/\/[^\s:/@]*:[^\s/@]+@/i;
/** Tokens that their issuers mark with a prefix. */
const MARKED_TOKEN =
  /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|sk-|[sr]k_(?:live|test)_|ntn_|hf_|lin_api_|AIza|eyJ)[\w.-]{16,}/g;
const SCHEME = "(?:(?:bearer|basic|token) )?";
/** The ways in which a longer text gives a value a name: `a=b` or `a: b`, JSON, and `--a b`. */
const NAMED_VALUES = [
  `([\\w-]{1,64})(?:=|: ?${SCHEME})([^\\s&]+)`,
  `([\\w-]{1,64})(?:"\\s*:\\s*|=)"${SCHEME}([^"]+)"`,
  `(?<!\\S)--([\\w-]{1,64}) ([^\\s-]\\S*)`,
].map((source) => new RegExp(source, "gi"));
const SHORTEST_SECRET = 6;

/** Every value in one server's entry that may be a real key. */
export class ServerKeys {
  /** Each value, with the name that it was given under. */
  readonly #names = new Map<string, string>();

  /** The longest first, so that masking one leaves no part of another. */
  get secrets(): string[] {
    return [...this.#names.keys()]
      .filter(({ length }) => length >= SHORTEST_SECRET)
      .sort((a, b) => b.length - a.length);
  }

  /**
   * The private values that are credentials, going by their name or their look. A host's name or a path is private
   * too, but gives no access.
   */
  get credentials(): Record<string, string> {
    const credentials: Record<string, string> = {};
    for (const [value, name] of this.#names) {
      const isKey = KEY_LIKE.test(name)
        ? !IS_LOCATION.test(value)
        : LOOKS_LIKE_KEY.test(value) || value.search(MARKED_TOKEN) === 0;
      if (isKey)
        credentials[Object.hasOwn(credentials, name) ? `${name}_${Object.keys(credentials).length}` : name] = value;
    }
    return credentials;
  }

  keep(value: string, name: string): void {
    if (!KEY_LIKE.test(this.#names.get(value) ?? "")) this.#names.set(value, name.replace(/^-+/, ""));
  }

  /** Keeps the keys in `text`, which is the value of the variable, header or flag `name`. */
  findIn(text: string, name: string): void {
    const keepNamed = (value: string, key: string) => {
      if (KEY_LIKE.test(key) && !value.includes("${")) this.keep(value, key);
    };
    const bare = text.replace(new RegExp(`^${SCHEME}`, "i"), "");
    keepNamed(bare, name);
    for (const pattern of NAMED_VALUES)
      for (const [, key = "", value = ""] of text.matchAll(pattern)) keepNamed(value, key);
    for (const [, password = ""] of text.matchAll(/:\/\/[^\s:/@]*:([^\s/@]+)@/g)) this.keep(password, "password");
    const url = /^https?:/.test(text) ? URL.parse(text) : null;
    for (const [key, value] of url?.searchParams ?? []) keepNamed(value, key);
    const parts = url ? [url.username, ...url.pathname.split("/")] : [bare].filter((word) => !word.includes("://"));
    const unnamed = [
      ...(/^bearer /i.test(text) && !bare.includes("${") ? [bare] : []),
      ...(text.match(MARKED_TOKEN) ?? []),
      ...(ID_LIKE.test(name) ? [] : parts.filter((part) => LOOKS_LIKE_KEY.test(part) && !/=[^=]/.test(part))),
    ];
    for (const token of unnamed)
      if (!this.#names.has(token)) this.keep(token, token === text && name !== "" ? name : "token");
  }
}
