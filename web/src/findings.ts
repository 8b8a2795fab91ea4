/** The pattern and the proof. A worker of their own seeks them, so that questions do not wait. */

import type { Finding, Verdict } from "pilebase";

import { byId, make, onClick, prose } from "./dom";
import { type Remote, attempt } from "./remote";

/** The seconds for a proof: at first, and on request. */
const GLANCE = 2;
const SEARCH = 30;

function item(badge: string, text: string, ...more: Node[]): HTMLElement {
  return make("li", "", make("span", `badge ${badge}`, badge), prose("", text), ...more);
}

function findingItem({ status, statement, formula, where }: Finding): HTMLElement {
  const code = formula === null ? [] : [make("code", "", where === null ? formula : `${formula}, where ${where}`)];
  return item(status, statement, ...code);
}

function verdictItem({ proved, reason, caveat }: Verdict): HTMLElement {
  return item(proved ? "proved" : "no proof", [reason, caveat].filter(Boolean).join("; "));
}

export class Findings {
  readonly #remote: Remote;
  readonly #list = byId("finding-list", "ul");
  readonly #longer = onClick("prove-longer", () => this.#show(() => this.#seek(SEARCH)));
  readonly #onProof: (isProved: boolean) => void;

  constructor(remote: Remote, onProof: (isProved: boolean) => void) {
    this.#remote = remote;
    this.#onProof = onProof;
  }

  stop(): void {
    this.#remote.stop();
    this.#longer.hidden = true;
    this.#onProof(false);
  }

  study(table: Uint8Array, hasRules: boolean): Promise<void> {
    this.stop();
    return this.#show(async () => {
      await this.#remote.call("open", table);
      await this.#seek(hasRules ? GLANCE : undefined);
    });
  }

  #show(work: () => Promise<void>): Promise<void> {
    this.#longer.hidden = true;
    this.#list.replaceChildren(item("…", "Looking for a proof and a pattern"));
    return attempt(work, ({ message }) => this.#list.lastChild?.replaceWith(item("none", message)));
  }

  async #seek(seconds: number | undefined): Promise<void> {
    const started = performance.now();
    const verdict = seconds === undefined ? undefined : await this.#remote.call("prove", seconds);
    // A search that ended at once has met rules that no time would prove.
    const mayYield = seconds === GLANCE && !verdict?.proved && performance.now() - started > 250;
    const first = verdict ? [verdictItem(verdict)] : [];
    this.#onProof(verdict?.proved ?? false);
    this.#list.replaceChildren(...first, item("…", "Looking for a pattern"));

    const findings = await this.#remote.call("pattern", verdict?.proved ? (seconds ?? GLANCE) : 0.5);
    const none = findings.length === 0 ? [item("none", "no pattern was found in this table")] : [];
    this.#list.replaceChildren(...first, ...findings.map(findingItem), ...none);
    if (findings.some(({ status }) => status === "observed")) {
      this.#list.append(
        make("li", "", make("p", "small", "What is observed holds in this table, and may fail past it.")),
      );
    }
    this.#longer.hidden = !mayYield;
  }
}
