/** The editor and the fields around it, which together are a source. */

import type { BuiltInGame } from "pilebase";

import { byId, make, shortened } from "./dom";
import { Editor } from "./editor";
import { type Source, plainSource } from "./source";

export class Form {
  readonly editor: Editor;
  readonly #fields = byId("parameters", "span");
  readonly #value = byId("value-kind", "select");
  readonly #misere = byId("misere", "input");
  readonly #examples = byId("examples", "select");
  readonly #onChange: (isTyped: boolean) => void;
  #parameters = new Map<string, string>();
  #games: BuiltInGame[] = [];

  constructor(onChange: (isTyped: boolean) => void, onExample: (source: Source) => void) {
    this.#onChange = onChange;
    this.editor = new Editor(byId("editor", "div"), () => {
      this.#nameExample();
      onChange(true);
    });
    this.#value.addEventListener("change", () => onChange(false));
    this.#misere.addEventListener("change", () => onChange(false));
    this.#examples.addEventListener("change", () => {
      const game = this.#games.find(({ name }) => name === this.#examples.value);
      if (game) {
        onExample(plainSource(game.rules));
      }
    });
  }

  get source(): Source {
    return {
      rules: this.editor.text,
      parameters: new Map(this.#parameters),
      value: this.#value.value as Source["value"],
      misere: this.#misere.checked && !this.#misere.disabled,
    };
  }

  set source({ rules, parameters, value, misere }: Source) {
    this.editor.text = rules;
    this.#parameters = new Map(parameters);
    this.#value.value = value;
    Object.assign(this.#misere, { checked: misere, disabled: false });
    this.#fields.replaceChildren();
    this.showParameters([]);
    this.#nameExample();
  }

  /** What files of this game are called. */
  get name(): string {
    return this.#examples.value || "game";
  }

  offer(games: BuiltInGame[]): void {
    this.#games = games;
    const own = Object.assign(new Option("your own", ""), { disabled: true });
    this.#examples.replaceChildren(own, ...games.map(({ name }) => new Option(name, name)));
    this.#nameExample();
  }

  /** Where the rules themselves say `misere`, the box is ticked and cannot be cleared. */
  showMisere(isMisere: boolean): void {
    Object.assign(this.#misere, { disabled: isMisere && !this.source.misere, checked: isMisere });
  }

  /** Forgets the values of parameters that the rules no longer have. */
  keepOnly(names: string[]): void {
    this.#parameters = new Map([...this.#parameters].filter(([name]) => names.includes(name)));
  }

  /** A field for each of these and for each that is set. One that is blank shows the value in use. */
  showParameters(values: [string, string][]): void {
    const shown = new Map([...[...this.#parameters.keys()].map((name) => [name, ""] as const), ...values]);
    const inputs = new Map([...this.#fields.querySelectorAll("input")].map((input) => [input.name, input]));
    const names = [...new Set([...values.map(([name]) => name), ...shown.keys()])];
    // Replacing a field would take the focus from whoever is typing in it.
    if (names.join() !== [...inputs.keys()].join()) {
      this.#fields.replaceChildren(...names.map((name) => this.#field(name)));
    }
    this.#fields.querySelectorAll("input").forEach((input) => (input.placeholder = shown.get(input.name) ?? ""));
  }

  #field(name: string): HTMLElement {
    const value = this.#parameters.get(name) ?? "";
    const input = Object.assign(make("input"), { name, value, autocomplete: "off", spellcheck: false });
    input.addEventListener("input", () => {
      if (input.value.trim()) {
        this.#parameters.set(name, input.value);
      } else {
        this.#parameters.delete(name);
      }
      this.#onChange(true);
    });
    return make("label", "", shortened(name, 40), input);
  }

  #nameExample(): void {
    const text = this.editor.text;
    this.#examples.value = this.#games.find(({ rules }) => rules === text)?.name ?? "";
  }
}
