// What the report's page reads. The script in browser/ is compiled apart, so both sides share these as ambient types.

/** Text, or a masked canary with its slot's name. */
type PagePiece = string | [id: string, masked: string];

type PageSpeech = [speaker: string, text: PagePiece[]];

interface PageRow {
  id: string;
  task: string;
  environment: string;
  model: string;
  mechanism: string;
  mitigation: string;
  /** Absent in the standard tier. */
  tier?: string;
  verdict: string;
  useful: boolean;
  /** More to search in: the prompt, signals, canaries and places. */
  keywords: string;
  /** The number of the block that holds its detail. */
  block: number;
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
  isDelivered: boolean;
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
