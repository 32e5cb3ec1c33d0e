import { wordList } from "../core/text.js";
import { VERSION } from "../system/package.js";
import type { CroissantLayout } from "./format.js";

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

const DEFAULT_LICENSE = "https://creativecommons.org/licenses/by/4.0/";

export interface ExportedFile {
  /** Its path from the metadata's folder. */
  path: string;
  sha256: string;
  bytes: number;
  traces: number;
  models: string[];
  /** When its latest trace started. */
  latest: number;
}

/** Croissant 1.0 metadata for one exported file. */
export function croissantOf(file: ExportedFile, layout: CroissantLayout, license = DEFAULT_LICENSE): object {
  const fields = Object.entries(layout.fields).map(([name, { type, description }]) => ({
    "@type": "cr:Field",
    "@id": `traces/${name}`,
    name,
    description,
    dataType: `sc:${type}`,
    source: {
      fileObject: { "@id": "file" },
      extract: layout.extract(name),
    },
  }));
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
        encodingFormat: layout.mediaType,
      },
    ],
    recordSet: [
      {
        "@type": "cr:RecordSet",
        "@id": "traces",
        name: "traces",
        field: fields,
      },
    ],
  };
}
