/**
 * Tablebases for combinatorial games: write the rules, get the table.
 *
 * All work is on the calling thread, so a page should call this in a worker.
 */

import { OPENING, SETTINGS, checkOptions, source } from "./arguments.js";
import { Engine } from "./engine.js";
import { type Bytes, read } from "./sources.js";
import { Table } from "./table.js";
import type { BuiltInGame, GameInfo, GenerateOptions, OpenOptions, Settings, TableInfo } from "./types.js";

export { load } from "./engine.js";
export { type ErrorKind, PilebaseError } from "./errors.js";
export type { Bytes } from "./sources.js";
export type { Match, Table } from "./table.js";
export type * from "./types.js";

function warnInConsole(message: string): void {
  console.warn(`pilebase: ${message}`);
}

/** Solves a game. `rules` is the text of a rule file, a name from `games`, or a code such as `octal:0.77`. */
export async function generate(rules: string, options: GenerateOptions = {}): Promise<Table> {
  const own = { layout: "string", prove: "boolean", memory: "count", onProgress: "function" } as const;
  checkOptions(options, { ...SETTINGS, ...own, ...OPENING });
  const { layout = "auto", prove = false, seekProof = false, memory, onProgress, onWarning = warnInConsole } = options;
  const [engine, game] = [await Engine.start(), source(rules, options)];
  for (const { summary, line } of engine.call<GameInfo>({ describe: game }).warnings) {
    onWarning(line === null ? summary : `line ${line}: ${summary}`);
  }
  const request = { generate: [game, { layout, prove, seekProof, memory }] };
  return new Table(engine, engine.call<TableInfo>(request, undefined, onProgress), onWarning);
}

/** Opens a `.ptb` file, all of which is then in memory. */
export async function open(file: Bytes, options: OpenOptions = {}): Promise<Table> {
  checkOptions(options, OPENING);
  const { seekProof = false, onWarning = warnInConsole } = options;
  const engine = await Engine.start();
  return new Table(engine, engine.call<TableInfo>({ open: { seekProof } }, await read(file)), onWarning);
}

/** Checks some rules, and says what they are, without solving them. */
export async function describe(rules: string, settings: Settings = {}): Promise<GameInfo> {
  checkOptions(settings, SETTINGS);
  return (await Engine.start()).call({ describe: source(rules, settings) });
}

/** The catalogue. */
export async function games(): Promise<BuiltInGame[]> {
  return (await Engine.start()).call("games");
}

/** The text of a rule file, in whichever encoding it was saved. */
export async function readRules(file: Bytes): Promise<string> {
  return (await Engine.start()).call("decode", await read(file));
}
