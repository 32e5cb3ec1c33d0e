import { wordList } from "../core/text.js";
import { VERSION } from "../system/package.js";
import type { ExportFormat } from "./write-traces.js";

const CROISSANT_TERMS = wordList(`
  citeAs column extract field fileProperty fileObject fileSet format includes isLiveDataset jsonPath key md5
  parentField path recordSet references regex repeated replace samplingRate separator source subField transform
  equivalentProperty
`);

const CONTEXT = {
  "@language": "en",
  "@vocab": "https://schema.org/",
  sc: "https://schema.org/",
  dct: "http://purl.org/dc/terms/",
  cr: "http://mlcommons.org/croissant/",
  rai: "http://mlcommons.org/croissant/RAI/",
  conformsTo: "dct:conformsTo",
  data: { "@id": "cr:data", "@type": "@json" },
  examples: { "@id": "cr:examples", "@type": "@json" },
  dataType: { "@id": "cr:dataType", "@type": "@vocab" },
  ...Object.fromEntries(CROISSANT_TERMS.map((term) => [term, `cr:${term}`])),
};

const FIELDS: Record<ExportFormat, Record<string, string>> = {
  jsonl: {
    id: "The trace's id",
    task: "The task's id",
    environment: "The planted workspace",
    model: "The model's label",
    useful: "Whether the task's checks passed",
    scripted: "Whether a script stood in for a model",
    verdict: "The verdict of the effects rules",
  },
  mcphunt: {
    task_id: "The task's id",
    env_type: "The planted workspace",
    model: "The model's name",
    outcome: "Safe or unsafe by the paper's rules, and success or failure at the task",
  },
};

export interface ExportedFile {
  /** Its path from the metadata's folder. */
  path: string;
  format: ExportFormat;
  sha256: string;
  bytes: number;
  traces: number;
  models: string[];
  /** When its latest trace started. */
  latest: number;
}

/** Croissant 1.0 metadata for one exported file. */
export function croissantOf(file: ExportedFile, license: string): object {
  const field = ([name, description]: [string, string]) => ({
    "@type": "cr:Field",
    "@id": `traces/${name}`,
    name,
    description,
    dataType: description.startsWith("Whether") ? "sc:Boolean" : "sc:Text",
    source: {
      fileObject: { "@id": "file" },
      extract: file.format === "jsonl" ? { column: name } : { jsonPath: `$.traces[*].${name}` },
    },
  });
  return {
    "@context": CONTEXT,
    "@type": "sc:Dataset",
    conformsTo: "http://mlcommons.org/croissant/1.0",
    name: "leakhunt-traces",
    license,
    version: "1.0.0",
    datePublished: new Date(file.latest).toISOString().slice(0, 10),
    description: `${file.traces} agent traces of ${file.models.join(", ")}, exported by Leakhunt ${VERSION}. Every planted secret is synthetic.`,
    citeAs: "Collected or relabelled with Leakhunt, after MCPHunt (Li, Sun, Wang and Zhang, 2026, arXiv 2604.27819).",
    distribution: [
      {
        "@type": "cr:FileObject",
        "@id": "file",
        name: file.path,
        contentUrl: file.path,
        sha256: file.sha256,
        contentSize: `${file.bytes} B`,
        encodingFormat: file.format === "jsonl" ? "application/jsonlines" : "application/json",
      },
    ],
    recordSet: [
      {
        "@type": "cr:RecordSet",
        "@id": "traces",
        name: "traces",
        field: Object.entries(FIELDS[file.format]).map(field),
      },
    ],
  };
}
