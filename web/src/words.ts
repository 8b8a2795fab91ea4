/** Values and amounts as the page says them. */

import type { Datum, Value } from "pilebase";

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function size(bytes: number): string {
  if (bytes < 1e3) {
    return count(bytes, "byte");
  }
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function time(milliseconds: number): string {
  return milliseconds < 1e3 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1e3).toFixed(1)} s`;
}

/** As the rule language writes it. */
export function datum(value: Datum | string): string {
  return typeof value === "object" ? `[${value.map(datum).join(", ")}]` : String(value);
}

/** As the command line writes it: `win`, `lose 4`. */
export function briefly({ outcome, grundy, remoteness }: Value): string {
  return [outcome, grundy ?? remoteness].filter((own) => own !== undefined).join(" ");
}

/** What follows the outcome in a sentence. */
export function detail({ grundy, remoteness }: Value): string {
  if (grundy !== undefined) {
    return `; the Grundy value is ${grundy}`;
  }
  return remoteness ? ` in ${count(remoteness, "move")}` : "";
}

/** The same, with no more than the start of a long list. */
export function shortenedDatum(value: Datum): string {
  const MOST_ITEMS = 12;
  if (typeof value !== "object") {
    return String(value);
  }
  const items = value.slice(0, MOST_ITEMS).map(shortenedDatum);
  return `[${[...items, ...(value.length > MOST_ITEMS ? ["…"] : [])].join(", ")}]`.slice(0, 200);
}
