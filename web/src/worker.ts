/** The solver's thread. Whatever rules cost, they cost it here, where the page can end it. */

import * as pilebase from "pilebase";
import type {
  Answer,
  GameInfo,
  Match,
  MatchState,
  Move,
  Picture,
  PictureOptions,
  Position,
  Progress,
  Remark,
  Table,
  TableInfo,
} from "pilebase";

import { type Source, settingsOf } from "./source";
import { datum, shortenedDatum } from "./words";

/** More than this could end the whole tab on a small device. */
const MEMORY = 768 << 20;
const MOVES_IN_A_MATCH = 300;
const MOST_SHOWN = 40;
const LONGEST_TEXT = 2000;

/** All that is sent to the page of some rules, which is little however large they are. */
export interface Outline {
  parameters: [string, string][];
  misere: boolean;
  warnings: Remark[];
  irregular: boolean;
}

export interface Asked {
  answer: Answer;
  /** The best first. */
  moves: Move[];
  more: boolean;
  notes: string[];
}

export type Step = { move: number | string } | { back: number } | "best";
export type Api = typeof api;
export type Request = { id: number; method: keyof Api; args: unknown[] } | { module: WebAssembly.Module };
export type Failure = { message: string; remark: Remark | null };
export type Reply = { id: number; value: unknown } | { id: number; failure: Failure } | { progress: Progress };

let opened: Table | undefined;
let match: Match | undefined;
let notes: string[] = [];
const tableOptions = { seekProof: true, onWarning: (message: string) => void notes.push(message) };

function table(): Table {
  if (!opened) {
    throw new Error("there is no table; solve the rules first");
  }
  return opened;
}

function outline({ parameters, misere, warnings, irregular }: GameInfo): Outline {
  const shown = Object.entries(parameters).slice(0, MOST_SHOWN);
  return {
    parameters: shown.map(([name, value]) => [name, shortenedDatum(value)]),
    warnings: warnings.slice(0, MOST_SHOWN),
    misere,
    irregular,
  };
}

/** The values of parameters may be huge, and the page has no use for them. */
function summary({ info }: Table): TableInfo {
  const set = Object.entries(info.settings?.parameters ?? {}).map(([name, value]) => [name, datum(value)] as const);
  return {
    ...info,
    parameters: {},
    settings: info.settings && { ...info.settings, parameters: Object.fromEntries(set) },
  };
}

function solve(source: Source, prove: boolean): Promise<Table> {
  const onProgress = (progress: Progress): void => postMessage({ progress } satisfies Reply);
  return pilebase.generate(source.rules, { ...settingsOf(source), ...tableOptions, prove, memory: MEMORY, onProgress });
}

/** One move may bind millions of numbers, or leave as many parts. */
function slim(move: Move): Move {
  const position = move.position.length > LONGEST_TEXT ? "" : move.position;
  return { ...move, bindings: {}, parts: move.parts.slice(0, 2), text: move.text.slice(0, LONGEST_TEXT), position };
}

function slimState(state: MatchState): MatchState {
  return { ...state, moves: state.moves.map(slim), last: state.last && slim(state.last) };
}

function listMoves(position: string, limit: number): Pick<Asked, "moves" | "more"> {
  const best = table().bestMoves(position, limit);
  const all = table().allMoves(position, limit + 1);
  const listed = new Set(best.map((move) => move.text));
  const others = all.slice(0, limit).filter((move) => !listed.has(move.text));
  return { moves: [...best, ...others].map(slim), more: all.length > limit };
}

const api = {
  readRules: pilebase.readRules,
  describe: async (source: Source): Promise<Outline> =>
    outline(await pilebase.describe(source.rules, settingsOf(source))),

  async solve(source: Source): Promise<TableInfo> {
    opened = match = undefined;
    opened = await solve(source, false);
    return summary(opened);
  },

  async open(file: pilebase.Bytes): Promise<TableInfo> {
    opened = await pilebase.open(file, tableOptions);
    return summary(opened);
  },

  value: (position: Position): Answer => table().value(position),
  picture: (options: PictureOptions): Picture => table().picture(options),
  pattern: (seconds: number): pilebase.Finding[] => table().pattern(seconds),
  prove: (seconds: number): pilebase.Verdict => table().prove(seconds),
  bytes: (): Uint8Array<ArrayBuffer> => table().bytes(),
  header: (name: string, prove: boolean): string => table().cHeader(name, { prove }),
  provedBytes: async (source: Source): Promise<Uint8Array<ArrayBuffer>> => (await solve(source, true)).bytes(),

  ask(position: Position, limit: number): Asked {
    notes = [];
    const answer = table().value(position);
    const moves = table().info.rules === null ? { moves: [], more: false } : listMoves(answer.position, limit);
    return { answer, ...moves, notes: [...new Set(notes)] };
  },

  begin(position: string): MatchState {
    match = table().play(position, MOVES_IN_A_MATCH);
    return slimState(match.state());
  },

  step(step: Step): MatchState {
    if (!match) {
      throw new Error("no game has begun");
    }
    if (step === "best") {
      return slimState(match.moveBest());
    }
    return slimState("move" in step ? match.move(step.move) : match.takeBack(step.back));
  },
};

/** The package names options where the page has fields. */
function forThePage(message: string): string {
  const setFields = (_: string, set: string): string =>
    `set ${set.replace(/'([^']*)': /g, "`$1` to ")}, under the rules`;
  return message
    .replace(/generate a larger table with parameters: \{(.*?)\}[^;\n]*/, setFields)
    .replace("generate the table with value: 'grundy'", "choose Grundy values, under the rules");
}

async function serve(request: Request): Promise<void> {
  if ("module" in request) {
    return void (await pilebase.load(request.module));
  }
  const { id, method, args } = request;
  try {
    const value = await (api[method] as (...args: unknown[]) => unknown)(...args);
    postMessage({ id, value } satisfies Reply);
  } catch (error) {
    const remark = error instanceof pilebase.PilebaseError ? error.remark : null;
    postMessage({ id, failure: { message: forThePage((error as Error).message), remark } } satisfies Reply);
  }
}

// Requests are served in order, although some wait for an instance.
let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => void (queue = queue.then(() => serve(data))));
