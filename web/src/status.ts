/** What the solver is doing, what went wrong, and whether the command line would do better. */

import type { Progress, Remark } from "pilebase";

import { byId, make, prose } from "./dom";
import type { Failed } from "./remote";
import { count } from "./words";

/** Shorter work shows no bar and no button. */
const PATIENCE = 250;
/** After so long, the command line is worth a word: if it compiles the rules, and if it does not. */
const SLOW = { irregular: 400, regular: 1500 };

function inWords({ line, summary, help }: Remark): string {
  return `${line === null ? "" : `Line ${line}: `}${summary}\n${help ?? ""}`.trimEnd();
}

export class Status {
  readonly #text = byId("status", "p");
  readonly #bar = byId("progress", "progress");
  readonly #stop = byId("stop", "button");
  readonly #again = byId("again", "button");
  readonly #fault = byId("fault", "div");
  readonly #warnings = byId("warnings", "div");
  readonly #faster = byId("faster", "p");
  #busyTimer: number | undefined;
  #slowTimer: number | undefined;

  /** Forgets the last run. */
  begin(): void {
    this.end("Solving…");
    this.#fault.hidden = this.#warnings.hidden = this.#faster.hidden = true;
  }

  end(text: string, offersAgain = false): void {
    clearTimeout(this.#slowTimer);
    this.#text.textContent = text;
    this.#again.hidden = !offersAgain;
    if (offersAgain && document.activeElement === this.#stop) {
      this.#again.focus();
    }
  }

  fail({ message, remark }: Pick<Failed, "message" | "remark">): void {
    this.#fault.replaceChildren(prose("", remark ? inWords(remark) : message));
    this.#fault.hidden = false;
  }

  warn(remarks: Remark[]): void {
    this.#warnings.replaceChildren(...remarks.map((remark) => prose("note", inWords(remark))));
    this.#warnings.hidden = remarks.length === 0;
  }

  setBusy(isBusy: boolean): void {
    const show = (): void => void (this.#bar.hidden = this.#stop.hidden = !isBusy);
    clearTimeout(this.#busyTimer);
    this.#bar.removeAttribute("value");
    this.#busyTimer = setTimeout(show, isBusy ? PATIENCE : 0);
  }

  showProgress({ done, total, positions, level }: Progress): void {
    if (level !== undefined) {
      this.#text.textContent = `Solving: level ${level}, ${count(positions, "position")} so far`;
    } else if (total > 0) {
      this.#bar.value = done / total;
    }
  }

  /** Recommends this command if the run turns out to be slow. */
  watch(irregular: boolean, command: string): void {
    const reason = irregular
      ? "it compiles these rules to machine code, where this page interprets them"
      : "it uses all cores, wider vectors and the disk";
    const recommend = (): void => {
      const words = `This game would be much faster on the command line: ${reason}.\n`;
      this.#faster.replaceChildren(words, make("code", "", command));
      this.#faster.hidden = false;
    };
    this.#slowTimer = setTimeout(recommend, irregular ? SLOW.irregular : SLOW.regular);
  }
}
