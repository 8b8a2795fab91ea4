import { check, checkOptions, written } from "./arguments.js";
import type { Engine } from "./engine.js";
import type {
  Answer,
  Finding,
  MatchState,
  Move,
  Outcome,
  Picture,
  PictureOptions,
  Position,
  TableInfo,
  Verdict,
} from "./types.js";

/** The solved positions of one game, from `generate` or `open`. Every read is checked against its checksums. */
export class Table {
  readonly #engine: Engine;
  readonly #warn: (message: string) => void;
  /** What it is a table of. */
  readonly info: TableInfo;

  /** @internal */
  constructor(engine: Engine, info: TableInfo, warn: (message: string) => void) {
    this.#engine = engine;
    this.#warn = warn;
    this.info = info;
  }

  /** Win, lose or draw for the player to move. */
  outcome(position: Position): Outcome {
    return this.value(position).outcome;
  }

  /** The outcome, and the Grundy value or the remoteness if the table holds it. */
  value(position: Position): Answer {
    return this.#askAndWarn({ value: written(position) });
  }

  /** Up to `limit` moves that win, in the order of the rules; with remoteness, the fastest first. */
  winningMoves(position: Position, limit?: number): Move[] {
    return this.#moves(position, "winning", limit);
  }

  /** The moves that keep the value: the wins, else the draws, else the longest defences. */
  bestMoves(position: Position, limit?: number): Move[] {
    return this.#moves(position, "best", limit);
  }

  /** Every legal move, in the order of the rules. Far past the table there may be millions, so give a `limit`. */
  allMoves(position: Position, limit?: number): Move[] {
    return this.#moves(position, "all", limit);
  }

  /** Starts a game. Each state of it lists up to `limit` moves. */
  play(position: Position, limit = 1000): Match {
    check("the limit", limit, "count");
    const number = this.#ask<number>({ begin: written(position) });
    return new Match((step) => this.#ask({ play: { number, step, limit } }));
  }

  /** The rules behind the losses, draws and Grundy values, simplest first. Proofs are sought for so many `seconds`. */
  pattern(seconds = 1): Finding[] {
    check("the seconds", seconds, "number");
    return this.#ask({ pattern: { seconds } });
  }

  /** Seeks a proof of the values at every size. The table does not change. */
  prove(seconds = 15): Verdict {
    check("the seconds", seconds, "number");
    return this.#ask({ prove: { seconds } });
  }

  /** The bare pixels of a picture. */
  picture(options: PictureOptions = {}): Picture {
    checkOptions(options, { ranges: "strings", wrap: "count", width: "count", height: "count" });
    const { ranges = [], wrap, width = 512, height = 512 } = options;
    const sides = this.#ask<Omit<Picture, "pixels">>({ picture: { ranges, wrap, width, height } });
    return { ...sides, pixels: new Uint8ClampedArray(this.#engine.bytes().buffer) };
  }

  /** Those of its `.ptb` file, which are what the command line writes. */
  bytes(): Uint8Array<ArrayBuffer> {
    this.#ask("bytes");
    return this.#engine.bytes();
  }

  /** A header for C and C++, whose names start with one like `name`. With `prove` it answers at every size. */
  cHeader(name = "game", options: { prove?: boolean } = {}): string {
    check("the name", name, "string");
    checkOptions(options, { prove: "boolean" });
    this.#ask({ header: { name, prove: options.prove ?? false } });
    return new TextDecoder().decode(this.#engine.bytes());
  }

  #moves(position: Position, list: string, limit: number | undefined): Move[] {
    check("the limit", limit ?? 0, "count");
    return this.#askAndWarn({ moves: { position: written(position), list, limit } });
  }

  #askAndWarn<T>(question: unknown): T {
    const { answer, warnings } = this.#ask<{ answer: T; warnings: string[] }>(question);
    warnings.forEach((warning) => this.#warn(warning));
    return answer;
  }

  #ask<T>(question: unknown): T {
    return this.#engine.call({ ask: question });
  }
}

/** A game from `Table.play`. Each call gives how it then stands, and either player may be the table. */
export class Match {
  readonly #take: (step: unknown) => MatchState;

  /** @internal */
  constructor(take: (step: unknown) => MatchState) {
    this.#take = take;
  }

  state(): MatchState {
    return this.#take("look");
  }

  /** Makes the move with this index among the `moves`, or one that is typed as `take k=3` or `-> 17 6`. */
  move(move: number | string): MatchState {
    return this.#take(typeof move === "string" ? { typed: move } : { listed: move });
  }

  /** Makes a move of perfect play, unless the game is over. */
  moveBest(): MatchState {
    return this.#take("best");
  }

  takeBack(moves = 1): MatchState {
    return this.#take({ back: moves });
  }
}
