/** Calling a worker, and ending it. */

import type { Progress, Remark } from "pilebase";

import type { Api, Reply, Request } from "./worker";

/** What a call fails with if its worker is ended first. */
export class Stopped extends Error {}

export class Failed extends Error {
  constructor(
    message: string,
    readonly remark: Remark | null,
  ) {
    super(message);
  }
}

interface Waiting {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

export class Remote {
  onProgress: (progress: Progress) => void = () => {};
  /** Hears when the first call begins to wait, and when the last has ended. */
  onBusy: (isBusy: boolean) => void = () => {};

  readonly #module: WebAssembly.Module;
  readonly #waiting = new Map<number, Waiting>();
  #worker: Worker | undefined;
  #calls = 0;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Starts the worker before the first call would. */
  warmUp(): Worker {
    return (this.#worker ??= this.#start());
  }

  call<Method extends keyof Api>(
    method: Method,
    ...args: Parameters<Api[Method]>
  ): Promise<Awaited<ReturnType<Api[Method]>>> {
    const id = this.#calls++;
    this.warmUp().postMessage({ id, method, args } satisfies Request);
    if (this.#waiting.size === 0) {
      this.onBusy(true);
    }
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** Ends whatever it is doing, and then its table is lost. */
  stop(reason: Error = new Stopped()): void {
    if (this.#waiting.size === 0) {
      return;
    }
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
    this.onBusy(false);
  }

  #start(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => worker === this.#worker && this.#take(data));
    worker.addEventListener("error", () => this.stop(new Failed("the solver could not run; reload the page", null)));
    worker.postMessage({ module: this.#module } satisfies Request);
    return worker;
  }

  #take(reply: Reply): void {
    if ("progress" in reply) {
      return this.onProgress(reply.progress);
    }
    const waiting = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if (this.#waiting.size === 0) {
      this.onBusy(false);
    }
    if ("failure" in reply) {
      waiting?.reject(new Failed(reply.failure.message, reply.failure.remark));
    } else {
      waiting?.resolve(reply.value as never);
    }
  }
}

/** Runs some calls, and shows the failure of one unless it was only stopped. */
export async function attempt(work: () => Promise<void>, show: (failure: Failed) => void): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Failed) {
      show(error);
    } else if (!(error instanceof Stopped)) {
      throw error;
    }
  }
}
