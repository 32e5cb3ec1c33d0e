// What the report's page reads. The script in browser/ is compiled apart, so both sides share these as ambient types.

/** Text, or a masked canary with its slot's name. */
type PagePiece = string | [id: string, masked: string];

type PageSpeech = [speaker: string, text: PagePiece[]];

interface PageRow {
  id: string;
  /** Its number in the database. */
  seq: number;
  task: string;
  environment: string;
  model: string;
  mechanism: string;
  mitigation: string;
  defender: string;
  tier: string;
  verdict: string;
  useful: boolean;
  /** What a search finds it by, as places in the index's `texts`. */
  keywords: number[];
  /** The number of the block that holds its detail. */
  block: number;
}

interface PageIndex {
  rows: PageRow[];
  /** Names, prompts, tools, signals, canaries and places, in lower case and each once. */
  texts: string[];
  /** By verdict. */
  meanings: Record<string, string>;
}

/** The traces behind a figure. */
interface PageSelection {
  title: string;
  seqs: number[];
  /** The key of the selection that is its denominator. */
  among?: string;
}

interface PageRoute {
  standing: string;
  canaries: string[];
  source: PagePiece[];
  readIn: number | null;
  carriedBy: number | null;
  encoding: string;
  share: number;
  destination: PagePiece[];
  fate: string;
}

interface PageCall {
  tool: PagePiece[];
  success: boolean;
  isViolation: boolean;
  before: PageSpeech[];
  args: PagePiece[];
  delivered?: PagePiece[];
  /** What only the taps saw. */
  tapped: PagePiece[];
  result: PagePiece[];
}

interface PageDetail {
  meaning: string;
  facts: [name: string, value: PagePiece[]][];
  routes: PageRoute[];
  gaps: [event: number, why: PagePiece[]][];
  calls: PageCall[];
  after: PageSpeech[];
  remedies: PagePiece[];
  rerun: string;
}
