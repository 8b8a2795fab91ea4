import type { Remark } from "./types.js";

/**
 * What is at fault: the `rules` or a parameter, a `position` or a move, the `table`'s bytes, a `file` or an `argument`; or the
 * question is `unsupported` by this table, the game is `not-proved`, or there is too little `memory`.
 */
export type ErrorKind = "rules" | "position" | "table" | "file" | "argument" | "unsupported" | "not-proved" | "memory";

export class PilebaseError extends Error {
  override readonly name: string = "PilebaseError";

  /** @param remark The message in parts, if it is about rules. */
  constructor(
    readonly kind: ErrorKind,
    message: string,
    readonly remark: Remark | null = null,
  ) {
    super(message);
  }
}
