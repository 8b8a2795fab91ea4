/** The fields that choose a plane. */

import { make } from "../dom";
import { MOST_WRAP, type Plane } from "./plane";

/** `onChange` is told whether the plane's sides have changed, and not only where it lies. */
export function sliceFields(plane: Plane, onChange: (hasNewSides: boolean) => void): HTMLElement[] {
  if (plane.isWrapped) {
    const set = (wrap: bigint): void => {
      plane.wrap = Number(wrap);
      onChange(true);
    };
    const most = Math.min(MOST_WRAP, plane.extents[0]?.count ?? 1);
    return [make("label", "", "Positions in a row", numberInput(1n, most, BigInt(plane.wrap), set))];
  }
  if (plane.extents.length === 2) {
    return [];
  }
  const sides = [sideChoice(plane, "down", onChange), sideChoice(plane, "across", onChange)];
  return [...sides, ...plane.sliced().map((at) => slider(plane, at, onChange))];
}

/** For one of `count` numbers from `low` on. */
function numberInput(low: bigint, count: number, value: bigint, set: (value: bigint) => void): HTMLInputElement {
  const limits = { min: String(low), max: String(low + BigInt(count - 1)) };
  const input = Object.assign(make("input"), { type: "number", ...limits, value: String(value) });
  input.addEventListener("input", () => {
    if (/^-?\d+$/.test(input.value) && input.validity.valid) {
      set(BigInt(input.value));
    }
  });
  return input;
}

function sideChoice(plane: Plane, side: "down" | "across", onChange: (hasNewSides: boolean) => void): HTMLElement {
  const select = make("select", "", ...plane.extents.map(({ name }) => new Option(name)));
  select.selectedIndex = plane[side];
  select.name = side;
  select.addEventListener("change", () => {
    const other = side === "down" ? "across" : "down";
    if (plane[other] === select.selectedIndex) {
      plane[other] = plane[side];
    }
    plane[side] = select.selectedIndex;
    onChange(true);
  });
  return make("label", "", side === "down" ? "Down" : "Across", select);
}

function slider(plane: Plane, at: number, onChange: (hasNewSides: boolean) => void): HTMLElement {
  const { name = "", low = 0n, count = 1 } = plane.extents[at] ?? {};
  const offset = plane.offsets[at] ?? 0;
  const set = (value: bigint): void => {
    plane.offsets[at] = range.valueAsNumber = Number(value - low);
    onChange(false);
  };
  const exact = numberInput(low, count, low + BigInt(offset), set);
  const range = Object.assign(make("input"), { type: "range", max: String(count - 1), value: String(offset) });
  Object.assign(range, { tabIndex: -1, ariaHidden: "true" });
  range.addEventListener("input", () => {
    exact.value = String(low + BigInt(range.valueAsNumber));
    set(BigInt(exact.value));
  });
  return make("label", "", `Slice at ${name}`, make("span", "slider", exact, range));
}
