import { BlockList, isIP } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import { ServerFault } from "./server-fault.js";

type Variables = Record<string, string | undefined>;

const PROXY = /^(https?|all)_proxy$/i;
/** What a program needs to reach the network or its package registry. Tokens, such as NPM_TOKEN, are not among them. */
const PASSED_ON = [
  PROXY,
  /^no_proxy$/i,
  /^(NODE_(EXTRA_CA_CERTS|USE_ENV_PROXY|USE_SYSTEM_CA)|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO)$/,
  /^npm_config_((@.+:)?registry|(https[_-])?proxy|no_?proxy|cafile|strict[_-]ssl|userconfig)$/i,
  /^(YARN_(NPM_REGISTRY_SERVER|REGISTRY)|(BUN_CONFIG|COREPACK_NPM)_REGISTRY|GOPROXY)$/,
  /^PIP_((EXTRA_)?INDEX_URL|TRUSTED_HOST|FIND_LINKS|CERT|PROXY|CONFIG_FILE)$/,
  /^UV_((DEFAULT_)?INDEX|(EXTRA_)?INDEX_URL|INDEX_STRATEGY|FIND_LINKS|INSECURE_HOST|NATIVE_TLS|SYSTEM_CERTS|CONFIG_FILE)$/,
];
/** A shorter password may be an ordinary word, so it is hidden only inside its address. */
const SHORTEST_PASSWORD = 8;

/** The user's network settings, for a server that we start. `own` are its entry's, which win in either letter case. */
export function networkVariables(own: Variables = {}, env: Variables = process.env): Record<string, string> {
  const overridden = new Set(Object.keys(own).map((name) => name.toLowerCase()));
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value?.trim() && PASSED_ON.some((pattern) => pattern.test(name)) && !overridden.has(name.toLowerCase())
        ? [[name, PROXY.test(name) ? withScheme(value) : value]]
        : [],
    ),
  );
}

/** The logins inside those settings, as in `http://me:password@proxy`. */
export function networkSecrets(env: Variables = process.env): string[] {
  return Object.values(networkVariables({}, env)).flatMap((value) =>
    [...value.matchAll(/:\/\/([^\s/]+)@/g)].flatMap(([, login = ""]) => {
      const password = login.slice(login.indexOf(":") + 1);
      const alone = [password, percentDecoded(password)].filter(({ length }) => length >= SHORTEST_PASSWORD);
      return login.includes(":") ? [`${login}@`, ...alone] : alone;
    }),
  );
}

/** The proxy to reach an address through, if any. This machine is always reached directly. */
export function proxyFor(target: URL, env: Variables = process.env): string | undefined {
  const firstSet = (...names: string[]) =>
    names.flatMap((name) => [name, name.toUpperCase()]).find((name) => env[name]?.trim());
  const variable = firstSet(...(target.protocol === "https:" ? ["https_proxy"] : []), "http_proxy", "all_proxy");
  const exempt = `localhost,127.0.0.0/8,::1,${env[firstSet("no_proxy") ?? ""] ?? ""}`.toLowerCase().split(/[\s,]+/);
  if (variable === undefined || exempt.some((entry) => covers(entry, target))) return undefined;
  const proxy = withScheme(env[variable] ?? "");
  if (/^https?:$/.test(URL.parse(proxy)?.protocol ?? "")) return proxy;
  throw new ServerFault(`${variable} is not the address of an HTTP proxy`, {
    cure: `Write it as http://HOST:PORT, or add ${target.hostname} to NO_PROXY`,
  });
}

function withScheme(proxy: string): string {
  return proxy.includes("://") ? proxy.trim() : `http://${proxy.trim()}`;
}

/** An entry of NO_PROXY is `*`, a range of addresses, or a host with all below it and perhaps a port. */
function covers(entry: string, { hostname, port, protocol }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  const [network = "", bits = ""] = entry.split("/");
  const version = isIP(network);
  if (version !== 0 && /^\d+$/.test(bits) && Number(bits) <= (version === 4 ? 32 : 128)) {
    const family = version === 4 ? "ipv4" : "ipv6";
    const range = new BlockList();
    range.addSubnet(network, Number(bits), family);
    return isIP(host) === version && range.check(host, family);
  }
  if (entry === "*" || entry === host) return true;
  const [, name, onlyPort] = /^\*?\.?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
  const isPort = onlyPort === undefined || onlyPort === (port || (protocol === "https:" ? "443" : "80"));
  return name !== undefined && isPort && `.${hostname}`.endsWith(`.${name}`);
}
