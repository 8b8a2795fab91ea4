/** Arguments, checked and written as the WebAssembly half takes them. */

import { PilebaseError } from "./errors.js";
import type { Datum, Position, Settings } from "./types.js";

function digits(number: unknown): string {
  if (typeof number === "bigint" || Number.isSafeInteger(number)) {
    return String(number);
  }
  const message = Number.isInteger(number)
    ? `${String(number)} is past 2^53, so it may have been rounded; write it as a BigInt`
    : `${typeof number === "number" ? number : typeof number} is not an integer`;
  throw new PilebaseError("argument", message);
}

/** A typed array will do for a list. */
function items(datum: unknown): unknown[] | undefined {
  const isList = typeof datum === "object" && datum !== null && Symbol.iterator in datum;
  return isList ? [...(datum as Iterable<unknown>)] : undefined;
}

function flatten(datum: unknown): string[] {
  return items(datum)?.flatMap(flatten) ?? [digits(datum)];
}

function spell(datum: unknown): string {
  const list = items(datum);
  return list ? `[${list.map(spell).join(",")}]` : digits(datum);
}

export function written(position: Position | undefined): object {
  if (position === undefined) {
    throw new PilebaseError("argument", 'a position is needed, such as [3, 5] or "start"');
  }
  return typeof position === "string" ? { text: position } : { numbers: flatten(position) };
}

export function source(rules: string, { parameters = {}, misere = false, value }: Settings): object {
  if (typeof rules !== "string") {
    throw new PilebaseError("argument", "the rules must be a string; `readRules` gives that of a file");
  }
  const text = (given: Datum | string): string => (typeof given === "string" ? given : spell(given));
  return { rules, parameters: Object.entries(parameters).map(([name, given]) => [name, text(given)]), misere, value };
}

type Kind = "boolean" | "string" | "function" | "object" | "count" | "number" | "strings";

export const SETTINGS = { parameters: "object", misere: "boolean", value: "string" } as const;
export const OPENING = { seekProof: "boolean", onWarning: "function" } as const;

const IN_WORDS: Partial<Record<Kind, string>> = {
  count: "a whole number from 0 up",
  object: "an object",
  strings: "an array of strings",
};

function isOfKind(value: unknown, kind: Kind): boolean {
  switch (kind) {
    case "count":
      return Number.isSafeInteger(value) && (value as number) >= 0;
    case "strings":
      return Array.isArray(value) && value.every((item) => typeof item === "string");
    default:
      return typeof value === kind && value !== null;
  }
}

export function check(name: string, value: unknown, kind: Kind): void {
  if (!isOfKind(value, kind)) {
    throw new PilebaseError("argument", `${name} must be ${IN_WORDS[kind] ?? `a ${kind}`}`);
  }
}

/** A misspelt option must not be passed over, or the answers would be those of another game. */
export function checkOptions(options: object, kinds: Record<string, Kind>): void {
  check("the options", options, "object");
  for (const [name, value] of Object.entries(options)) {
    const kind = Object.hasOwn(kinds, name) ? kinds[name] : undefined;
    if (kind === undefined) {
      throw new PilebaseError("argument", `there is no option ${name}; they are ${Object.keys(kinds).join(", ")}`);
    }
    if (value !== undefined) {
      check(name, value, kind);
    }
  }
}
