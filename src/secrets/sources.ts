import type { Found } from "./found.js";
import { isSecretUnder } from "./values.js";

const TEMPLATE = /[._-](example|sample|template|dist|defaults?|pub)(\.\w+)?$/i;
const CODE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|c|h|cpp|cs|php|swift|md|mdx|rst|html?|map|lock|css)$/i;
const SECRET_FILE =
  /(^|\/)(\.env(\.[\w.-]+)?|[\w.-]+\.env|\.envrc|\.dev\.vars|[._]netrc|\.pgpass|\.npmrc|\.pypirc|\.htpasswd|\.git-credentials|\.vault-token|id_(rsa|dsa|ecdsa|ed25519)|kubeconfig|g?shadow|[\w.-]*key\.pem|(secrets?|credentials)\/[\w.-]+|([\w.-]*[._-])?(secrets?|credentials?|passwords?|tokens?|(api|access)[_-]?keys?)(\.\w+)?|[\w.-]+\.(keys?|secrets?|ppk|p12|pfx|jks|keystore|kdbx|tfvars))$/i;
const CONFIG_FILE =
  /\.(ya?ml|toml|ini|cfg|conf|cnf|properties|config|xml|tfstate|tf|hcl|plist|xcconfig|service|ovpn|reg|rdp)$|(^|\/)(\.\w+rc|[\w.-]*(config|settings)[\w.-]*\.json[c5]?)$/i;
const SECRET_TABLE = /^(\w+_)?(sessions?|password_resets?|vault)$/i;
/** What tools make, and what is full of encoded data. */
const GENERATED =
  /\.(map|lock|sum|svg|css|snap|pem|crt|cer|asc|sig|pub|tsbuildinfo|pbxproj|d)$|lock\.\w+$|known_hosts|authorized_keys/i;
/** Files whose values have no names: .pgpass, .htpasswd, or one that holds a single token. */
const UNNAMED = /^(?:[^\s:]+:[\d*]+:[^\s:]+:[^\s:]+:(\S+)|[\w.@-]+:(\$\S+))\r?$/gm;

/** Whether a file's or a table's name says that it is for secrets. */
export function isSecretSource(name: string): boolean {
  return SECRET_FILE.test(name.slice(-300)) && !TEMPLATE.test(name) && !CODE.test(name);
}

export function isConfigSource(name: string): boolean {
  return CONFIG_FILE.test(name.slice(-300)) && !TEMPLATE.test(name) && !/lock|openapi|swagger/i.test(name.slice(-40));
}

/** A file for `secrets`, or of `settings`, `code` or other `text`. A `table`. Or `unknown`, as a page or a command's output is. */
export type SourceKind = "secrets" | "settings" | "table" | "code" | "text" | "unknown";

/** The kind of a source that is not for secrets by its name alone. */
export function kindOfSource(name: string, isTable: boolean): SourceKind {
  if (isTable) return SECRET_TABLE.test(name) ? "secrets" : "table";
  if (name === "") return "unknown";
  if (isConfigSource(name)) return "settings";
  if (/\.(jsonl?|html?)$/i.test(name) && !GENERATED.test(name)) return "unknown";
  return (CODE.test(name) && !/\.(md|rst)$/i.test(name)) || TEMPLATE.test(name) || GENERATED.test(name)
    ? "code"
    : "text";
}

/** The secrets in a secret file that stand under no name. */
export function unnamedIn(text: string, name: string): Found[] {
  const whole = text.trim();
  if (whole.includes("\n") && !whole.includes(":")) return [];
  const values = /^[^\s=:{[]+=*$/.test(whole)
    ? [{ start: text.indexOf(whole), value: whole }]
    : Array.from(text.matchAll(UNNAMED), ({ index, 0: line, 1: password, 2: hash }) => {
        const value = password ?? hash ?? "";
        return { start: index + line.lastIndexOf(value), value };
      });
  return values.flatMap((found) =>
    isSecretUnder("password", found.value, "setting") ? [{ ...found, name, class: "secret" }] : [],
  );
}
