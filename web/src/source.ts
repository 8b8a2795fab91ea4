/** What the page solves, and how a link holds it. */

import type { Settings, ValueKind } from "pilebase";

export interface Source {
  rules: string;
  /** Only those that are set, as they were typed. */
  parameters: Map<string, string>;
  value: ValueKind | "";
  misere: boolean;
}

const VALUE_KINDS: readonly string[] = ["outcome", "grundy", "remoteness"] satisfies ValueKind[];
/** A longer link is not read, since even showing its text could keep the page busy. */
const LONGEST_LINK = 200_000;
const MOST_PARAMETERS = 100;

export function plainSource(rules: string): Source {
  return { rules, parameters: new Map(), value: "", misere: false };
}

export function settingsOf({ parameters, value, misere }: Source): Settings {
  return { parameters: Object.fromEntries(parameters), misere, ...(value && { value }) };
}

/** The part of a link after its `#`, which no server is sent. `undefined` if it would be too long. */
export function toFragment(source: Source, position: string): string | undefined {
  const fields = new URLSearchParams({ rules: source.rules });
  source.parameters.forEach((value, name) => fields.append("set", `${name}=${value}`));
  for (const [name, value] of Object.entries({
    value: source.value,
    misere: source.misere ? "1" : "",
    ask: position,
  })) {
    if (value) {
      fields.set(name, value);
    }
  }
  const fragment = fields.toString();
  return fragment.length <= LONGEST_LINK ? fragment : undefined;
}

export function fromFragment(fragment: string): { source: Source; position: string } | "too long" | undefined {
  if (fragment.length > LONGEST_LINK) {
    return "too long";
  }
  const fields = new URLSearchParams(fragment);
  const [rules, value] = [fields.get("rules"), fields.get("value") ?? ""];
  if (rules === null) {
    return undefined;
  }
  const source = plainSource(rules);
  for (const setting of fields.getAll("set").slice(0, MOST_PARAMETERS)) {
    const [name = "", ...rest] = setting.split("=");
    source.parameters.set(name, rest.join("="));
  }
  source.value = VALUE_KINDS.includes(value) ? (value as ValueKind) : "";
  source.misere = fields.get("misere") === "1";
  return { source, position: fields.get("ask") ?? "" };
}

/** The command that solves it, from a rule file of this name. */
export function commandFor({ parameters, value, misere }: Source, name: string): string {
  const quoted = (word: string): string => (/^[\w=,.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const options = [...parameters].map(([own, given]) => `--set ${quoted(`${own}=${given}`)}`);
  const words = [`pilebase generate ${name}.game`, ...options, value && `--value ${value}`, misere && "--misere"];
  return `${words.filter(Boolean).join(" ")} -o ${name}.ptb`;
}
