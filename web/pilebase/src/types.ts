/** What the package's calls take and give. */

/** A `bigint` past 2^53 - 1, and otherwise a `number`. Either may be given for any number. */
export type Integer = number | bigint;

/** The value of a parameter, or of a name in a move. */
export type Datum = Integer | readonly Datum[];

/**
 * Coordinates, which may be nested as a board's rows are; in a table of bags, piles. A string is read as the
 * command line reads it: `"X.O/.X./..O 1"`, `"start"`, `"3 + 4 + 5"`, or real piles.
 */
export type Position = Datum | string;

/** The result of perfect play, for the player to move. */
export type Outcome = "win" | "lose" | "draw";

export type ValueKind = "outcome" | "grundy" | "remoteness";

export interface Value {
  outcome: Outcome;
  /** In a table of Grundy values. */
  grundy?: Integer;
  /** In a table of remoteness, unless the position is drawn: the moves left in perfect play. */
  remoteness?: number;
}

/** A position and its value. */
export interface Answer extends Value {
  /** Text that any call reads as this position. */
  position: string;
  /** The numbers of each part of a sum; mostly there is one. */
  parts: Integer[][];
  /** Those of its one part, unless it is a sum or piles. */
  coordinates: Integer[] | null;
}

/** A move. Its value is what it leaves the other player, and is missing only in a match, outside the table. */
export interface Move extends Partial<Value> {
  /** As the command line shows it: `take k=3 -> 17 6`. */
  text: string;
  /** That of its `move` or `play` line. */
  name: string;
  bindings: Record<string, Datum>;
  /** The index of the part that is moved in. */
  part: number;
  /** What becomes of that part: one position, or several if the move makes a sum. */
  parts: Integer[][];
  /** The whole position after it, as text that any call reads. */
  position: string;
}

export interface Axis {
  name: string;
  low: Integer;
  high: Integer;
}

/** A name of a `state` line: an axis, or an array of them from axis `first` on. */
export interface Field {
  name: string;
  first: number;
  shape: number[];
  /** What stands for 0, 1, 2 and so on, if anything. */
  symbols: string[];
}

/** An error or a warning about rules, in parts. Lines and columns count from 1, in characters. */
export interface Remark {
  summary: string;
  help: string | null;
  line: number | null;
  column: number | null;
  width: number | null;
}

/** What changes a game. */
export interface Settings {
  /** Numbers, lists or expressions that replace `param` lines. */
  parameters?: Readonly<Record<string, Datum | string>>;
  /** Lets a player without a move win. `false` does not undo a `misere` line. */
  misere?: boolean;
  /** What the table holds, if not what the rules say. */
  value?: ValueKind;
}

export interface OpenOptions {
  /** Seek a proof, for up to 5 seconds, when a position outside the table first comes up. */
  seekProof?: boolean;
  /** Hears of likely slips, unchecked answers and lists of moves that may have more. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface Progress {
  /** The share of `total` that is done. From a `start` line, the total grows as positions are found. */
  done: number;
  total: number;
  positions: number;
  /** The level in hand, in a game that has them. */
  level?: number;
}

export interface GenerateOptions extends Settings, OpenOptions {
  layout?: "auto" | "dense" | "compact";
  /** Prove the values for every size and store the proof, or else fail. This may take 15 seconds. */
  prove?: boolean;
  /** Refuse a game that needs more than about so many bytes. */
  memory?: number;
  /** Called some twenty times a second. What it throws stops the run. */
  onProgress?: (progress: Progress) => void;
}

export interface BuiltInGame {
  name: string;
  description: string;
  rules: string;
}

export interface GameInfo {
  description: string;
  parameters: Record<string, Datum>;
  valueKind: ValueKind;
  misere: boolean;
  warnings: Remark[];
  /** Whether its moves are interpreted here, where the command line compiles them. */
  irregular: boolean;
}

export interface TableInfo {
  /** A table of bags has none. */
  axes: Axis[];
  fields: Field[];
  /** In a table of bags, the most piles, stones and stones in a pile. */
  bags: { count: number; total: number; size: number } | null;
  valueKind: ValueKind;
  layout: "dense" | "compact" | "sparse";
  misere: boolean;
  /** A game that was defined in Rust has none. */
  rules: string | null;
  parameters: Record<string, Datum>;
  /** What makes this game of its rules. */
  settings: Settings | null;
  starts: Integer[][];
  /** The first start, or else a small position. */
  example: string;
  period: { preperiod: Integer; length: Integer; theorem: string } | null;
  /** The automaton that the table stores. */
  proof: { numeration: string; states: number; sizes: string[] } | null;
  cells: number;
  byteLength: number;
}

/** A pattern that holds in the whole table. */
export interface Finding {
  /** Only what is proved is known to hold at every size. */
  status: "proved" | "observed";
  subject: "losses" | "openings" | "draws" | "grundy";
  statement: string;
  formula: string | null;
  /** The condition under which it holds, if that is not everywhere. */
  where: string | null;
  /** The line that `pilebase pattern` prints. */
  text: string;
}

export interface Verdict {
  proved: boolean;
  /** What is proved, or why nothing is. */
  reason: string;
  /** What a proof leaves out. */
  caveat: string | null;
  /** The line that `pilebase prove` prints. */
  text: string;
}

export interface PictureOptions {
  /** As `pilebase plot` takes them: `a=0..=30` or `c=5`. The first range makes the rows. */
  ranges?: readonly string[];
  /** The positions in a row, if one axis is drawn. */
  wrap?: number;
  /** The most pixels; by default 512. */
  width?: number;
  height?: number;
}

/** A pixel for each cell, or for several: then a single loss among them colours it. */
export interface Picture {
  rows: { pixels: number; perPixel: number };
  columns: { pixels: number; perPixel: number };
  /** Red, green, blue and opacity, as `ImageData` has them. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
  /** Each key has one colour or a run of them, or none for the clear pixels. */
  legend: { colours: [number, number, number][]; label: string }[];
}

/** How a match stands. */
export interface MatchState extends Answer {
  /** The first legal moves, and whether there are more. */
  moves: Move[];
  more: boolean;
  /** Whether the game has ended, with `outcome` for the player to move. */
  over: boolean;
  movesMade: number;
  /** The move that this call has made. */
  last: Move | null;
}
