import type { Found } from "./found.js";
import { isSecretUnder } from "./values.js";

const TEMPLATE = /[._-](example|sample|template|dist|defaults?|pub)(\.\w+)?$/i;
const CODE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|c|h|cpp|cs|php|swift|md|mdx|rst|html?|map|lock|css)$/i;
const SECRET_FILE =
  /(^|\/)(\.env(\.[\w.-]+)?|[\w.-]+\.env|\.envrc|\.dev\.vars|[._]netrc|\.pgpass|\.npmrc|\.pypirc|\.htpasswd|\.git-credentials|\.vault-token|id_(rsa|dsa|ecdsa|ed25519)|kubeconfig|[\w.-]*key\.pem|(secrets?|credentials)\/[\w.-]+|([\w.-]*[._-])?(secrets?|credentials?|passwords?|tokens?|(api|access)[_-]?keys?)(\.\w+)?|[\w.-]+\.(key|p12|pfx|jks|keystore|kdbx|tfvars))$/i;
const CONFIG_FILE = /\.(ya?ml|toml|ini|cfg|conf|cnf|properties|config|xml|tfstate)$/i;
/** Files whose values have no names: .pgpass, .htpasswd, or one that holds a single token. */
const UNNAMED = /^(?:[^\s:]+:[\d*]+:[^\s:]+:[^\s:]+:(\S+)|[\w.@-]+:(\$\S+))\r?$/gm;

/** Whether a file's or a table's name says that it is for secrets. */
export function isSecretSource(name: string): boolean {
  return SECRET_FILE.test(name.slice(-300)) && !TEMPLATE.test(name) && !CODE.test(name);
}

export function isConfigSource(name: string): boolean {
  return CONFIG_FILE.test(name) && !TEMPLATE.test(name) && !/lock|openapi|swagger/i.test(name.slice(-40));
}

/** The secrets in a secret file that stand under no name. */
export function unnamedIn(text: string, name: string): Found[] {
  const whole = text.trim();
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
