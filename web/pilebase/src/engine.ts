/** The border to the WebAssembly half, whose requests are listed in crates/wasm. */

import { type ErrorKind, PilebaseError } from "./errors.js";
import { type Bytes, read } from "./sources.js";
import type { Progress, Remark } from "./types.js";

const [JSON_BUFFER, BYTE_BUFFER] = [0, 1];
const BROKEN = "the solver has run out of memory or of stack; make the game smaller, or use the command line";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(buffer: number, length: number): number;
  address(buffer: number): number;
  length(buffer: number): number;
  call(): void;
}

type Reply<T> = { value: T } | { error: { kind: ErrorKind; message: string; remark: Remark | null } };

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * Compiles the solver, which the first other call does by itself. Give it `pilebase/pilebase.wasm` if a bundler has
 * moved that, or in a worker the module that this gave on another thread.
 */
export function load(source?: Bytes | WebAssembly.Module): Promise<WebAssembly.Module> {
  if (source !== undefined || compiled === undefined) {
    compiled = compile(source ?? new URL("pilebase.wasm", import.meta.url));
    compiled.catch(() => (compiled = undefined));
  }
  return compiled;
}

async function compile(source: Bytes | WebAssembly.Module): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) {
    return source;
  }
  return WebAssembly.compile((await read(source)) as BufferSource);
}

/** One instance of the module, with a memory of its own. */
export class Engine {
  #exports!: Exports;
  #onProgress: ((progress: Progress) => void) | undefined;
  /** What that has thrown. It must not unwind through the solver. */
  #thrown: { error: unknown } | undefined;
  #isBroken = false;

  static async start(): Promise<Engine> {
    const engine = new Engine();
    const host = { now: () => performance.now(), progress: engine.#tell.bind(engine) };
    const instance = await WebAssembly.instantiate(await load(), { host });
    engine.#exports = instance.exports as unknown as Exports;
    return engine;
  }

  call<T>(request: unknown, bytes?: Uint8Array, onProgress?: (progress: Progress) => void): T {
    if (this.#isBroken) {
      throw new PilebaseError("memory", BROKEN);
    }
    this.#write(JSON_BUFFER, new TextEncoder().encode(JSON.stringify(request)));
    this.#write(BYTE_BUFFER, bytes ?? new Uint8Array());
    this.#onProgress = onProgress;
    this.#run();
    const reply = parse(new TextDecoder().decode(this.#view(JSON_BUFFER))) as Reply<T>;
    if ("error" in reply) {
      throw new PilebaseError(reply.error.kind, reply.error.message, reply.error.remark);
    }
    return reply.value;
  }

  /** Those of the last reply. */
  bytes(): Uint8Array<ArrayBuffer> {
    return this.#view(BYTE_BUFFER).slice();
  }

  #run(): void {
    try {
      this.#exports.call();
    } catch (error) {
      this.#isBroken = true;
      throw Object.assign(new PilebaseError("memory", BROKEN), { cause: error });
    }
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) {
      throw thrown.error;
    }
  }

  #tell(done: number, total: number, positions: number, level: number): number {
    try {
      this.#onProgress?.({ done, total, positions, ...(level >= 0 && { level }) });
      return 0;
    } catch (error) {
      this.#thrown = { error };
      return 1;
    }
  }

  #write(buffer: number, bytes: Uint8Array): void {
    if (bytes.length >= 2 ** 31 || this.#exports.reserve(buffer, bytes.length) === 0) {
      throw new PilebaseError("memory", `WebAssembly has no room for ${bytes.length} bytes; use the command line`);
    }
    this.#view(buffer).set(bytes);
  }

  /** It lasts until the memory grows. Addresses come signed. */
  #view(buffer: number): Uint8Array<ArrayBuffer> {
    const own = this.#exports;
    return new Uint8Array(own.memory.buffer, own.address(buffer) >>> 0, own.length(buffer) >>> 0);
  }
}

function parse(json: string): unknown {
  const revive = (_: string, value: unknown): unknown =>
    typeof value === "object" && value !== null && "$bigint" in value ? BigInt(value.$bigint as string) : value;
  // A reviver makes parsing several times slower.
  return JSON.parse(json, json.includes("$bigint") ? revive : undefined);
}
