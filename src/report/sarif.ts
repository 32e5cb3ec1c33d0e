import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { groupBy } from "../core/collections.js";
import { fingerprint } from "../core/json.js";
import { VERSION } from "../system/package.js";

/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

export interface SarifRule {
  id: string;
  title: string;
  description: string;
  /** What to do about a finding. */
  help: string;
  /** From 0.1 to 10. GitHub calls 4 medium, 7 high and over 9 critical. Without it, the rule is not about security. */
  severity?: number;
}

export interface SarifFinding {
  rule: string;
  message: string;
  /** Absolute, or from the working folder. */
  file: string;
  line: number;
  /** What makes it the same finding in another run. Findings of one rule and file that share it become one result. */
  identity: unknown;
  properties?: Record<string, unknown>;
}

export interface SarifRun {
  rules: SarifRule[];
  /** The worst first. Leave out those that the user has accepted: GitHub ignores SARIF's suppressions. */
  findings: SarifFinding[];
  /** False if findings may be missing. */
  isComplete: boolean;
  notifications?: string[];
}

/** SARIF 2.1.0, with each field that GitHub code scanning requires. */
export function toSarif({ rules, findings, isComplete, notifications = [] }: SarifRun): string {
  const root = repositoryRoot(process.cwd());
  const located = findings.map((finding) => ({ ...finding, uri: uriOf(finding.file, root) }));
  const alike = groupBy(located, ({ rule, uri, identity }) => fingerprint([rule, uri, identity]));
  const results = [...alike].slice(0, MOST_RESULTS).flatMap(([hash, same]) =>
    same.slice(0, 1).map(({ rule, message, uri, line, properties }) => ({
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: "error",
      message: messageOf(message),
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: regionOf(line) } }],
      // GitHub reads no other fingerprint. Its own is a hash of the line, which would merge all the findings there.
      partialFingerprints: { primaryLocationLineHash: `${hash}:1` },
      occurrenceCount: same.length,
      properties,
    })),
  );
  const cut = alike.size > MOST_RESULTS ? [`Only the first ${MOST_RESULTS} of ${alike.size} results are listed.`] : [];
  const run = {
    tool: { driver: { name: "Leakhunt", version: VERSION, semanticVersion: VERSION, rules: rules.map(descriptorOf) } },
    invocations: [
      {
        executionSuccessful: isComplete,
        toolExecutionNotifications: [...notifications, ...cut].map((text) => ({
          level: "error",
          message: messageOf(text),
        })),
      },
    ],
    results,
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

function descriptorOf({ id, title, description, help, severity }: SarifRule) {
  const rank =
    severity === undefined
      ? { "problem.severity": "error" }
      : { tags: ["security"], "security-severity": severity.toFixed(1) };
  return {
    id,
    name: id,
    shortDescription: { text: title },
    fullDescription: { text: description },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: "error" },
    properties: { precision: "high", ...rank },
  };
}

/** In a message, brackets make links and braces make placeholders. */
function messageOf(text: string) {
  return { text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

/** GitHub wants all four numbers. The line's length is not known, so this is its first character. */
function regionOf(line: number) {
  return { startLine: line, startColumn: 1, endLine: line, endColumn: 2 };
}

/** Outside a repository, the working folder stands for its root. */
function repositoryRoot(folder: string): string {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? process.cwd() : repositoryRoot(dirname(folder));
}

/** GitHub takes a relative path from the repository's root, and cannot show a file through a link. */
function uriOf(file: string, root: string): string {
  const path = existsSync(file) ? realpathSync(file) : resolve(file);
  const parts = relative(root, path).split("/");
  return parts[0] === ".." ? pathToFileURL(path).href : parts.map(encodeURIComponent).join("/");
}
