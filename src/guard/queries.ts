import { unique } from "../core/collections.js";
import { LIMITS } from "../core/limits.js";
import { place } from "../core/places.js";
import type { Canary } from "../core/trace.js";
import type { Recogniser } from "../secrets/recogniser.js";

const NAME = '(?:[\\w$]+\\.|"[^"]+"\\.)?["`[]?([\\w$]+)';
const WRITTEN = new RegExp(`\\b(?:into|update|table|view)\\s+(?:or\\s+\\w+\\s+|if\\s+not\\s+exists\\s+)?${NAME}`, "gi");
const READ = new RegExp(`\\b(?:from|join|copy|as\\s+table)\\s+${NAME}`, "gi");
const TO_FILE = /\b(?:to|outfile|dumpfile|vacuum\s+into)\s+(?:program\s+)?'([^']+)'/i;
const LITERAL = /'(?:[^']|'')*'|--.*|\/\*[\s\S]*?\*\//g;
/** These give nothing of a value away. */
const SUMMARY =
  /\b(count|length|char_length|sum|avg|exists|typeof)\s*\([^()]*\)|[\w.]+\s+is\s+(not\s+)?null|\bas\s+(?!select|table)\w+/gi;
const SELECTED = /\bselect\b((?:(?!\b(?:from|select)\b).)*)|\bset\b((?:(?!\b(?:where|select|from)\b).)*)/gis;

/** One SQL statement. */
export interface Statement {
  reads: string[];
  /** The places that it writes to. */
  writes: string[];
  /** The columns whose values it copies or returns, with `*` for all. */
  columns: string[];
  /** False for `WHERE 0` and `LIMIT 0`, which copy only a table's shape. */
  copiesRows: boolean;
}

export function statementsOf(query: string): Statement[] {
  const literals: string[] = [];
  const bare = query.replace(LITERAL, (text) =>
    text.startsWith("'") ? `'${literals.push(text.slice(1, -1)) - 1}'` : " ",
  );
  return bare.split(";").flatMap((text) => {
    if (text.trim() === "") return [];
    const namesOf = (pattern: RegExp) =>
      unique(Array.from(text.matchAll(pattern), ([, name = ""]) => name.toLowerCase()));
    const file = literals[Number(TO_FILE.exec(text)?.[1])];
    const tables = /^\s*(drop|delete|alter)\b/i.test(text)
      ? []
      : namesOf(WRITTEN).filter((name) => !/^(set|outfile)$/.test(name));
    const lists = Array.from(
      text.replace(SUMMARY, " ").matchAll(SELECTED),
      ([, selected, set]) => selected ?? set?.replace(/\w+\s*=/g, "") ?? "",
    );
    const takesAll =
      /^\s*(vacuum|copy\s+\w+\s+to)\b|\bas\s+table\b/i.test(text) ||
      lists.some((list) => /(^|[,.]|distinct)\s*\*/i.test(list));
    return [
      {
        reads: /^\s*vacuum\b/i.test(text)
          ? ["every user table"]
          : unique([...namesOf(READ), ...(/^\s*update\b/i.test(text) ? tables : [])]),
        copiesRows:
          !/\b(where\s+(0|false|[01]\s*=\s*[20])|limit\s+0)\s*$/i.test(text) || /\bunion\b|0\s*=\s*0/i.test(text),
        writes: file === undefined ? tables.map((name) => place("database", name)) : [place("file", file)],
        columns: [
          ...(takesAll ? ["*"] : []),
          ...(lists
            .join(" ")
            .toLowerCase()
            .match(/[a-z_]\w*/g) ?? []),
        ],
      },
    ];
  });
}

/** What results have shown of tables: which of their columns hold secrets. */
export class SecretColumns {
  readonly #byTable = new Map<string, Set<string>>();

  constructor(private readonly recogniser: Recogniser) {}

  /** `names` are those of the secrets in the result of `statement`. Without rows, a result shows nothing. */
  note({ reads: [table, other], columns }: Statement, names: string[], hasRows: boolean): void {
    if (table === undefined || other !== undefined || (names.length === 0 && !(hasRows && columns.includes("*"))))
      return;
    if (this.#byTable.size >= LIMITS.guardSecrets) this.#byTable.clear();
    // A secret that was told by its format has no column's name, so any of the columns may hold it.
    const holders = names.flatMap((name) =>
      columns.includes(name) || this.recogniser.kindOf(name) === undefined ? [name] : [name, ...columns],
    );
    this.#byTable.set(table, new Set([...(this.#byTable.get(table) ?? []), ...holders].slice(0, 200)));
  }

  /** The secret columns that a statement takes values from. Until a table has been seen, any of its columns may be one. */
  takenBy({ reads, columns, copiesRows }: Statement): Canary[] {
    return reads.flatMap((table) => {
      const shown = this.#byTable.get(table);
      const isSecret = (column: string) => {
        if (column === "*") return shown === undefined || shown.size > 0;
        const kind = this.recogniser.kindOf(column);
        return shown?.has(column) || (kind === "bare key" ? this.recogniser.isSecretSource(table) : kind !== undefined);
      };
      return (copiesRows ? columns : []).filter(isSecret).map((column): Canary => {
        const id = column === "*" ? `${table}.*` : column;
        return { id, value: id, core: id, class: "secret", homes: [place("database", table)] };
      });
    });
  }
}
