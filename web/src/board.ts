/** A position as a board, on which a move is made by clicking the cells that it changes. */

import type { Field, Integer, Move, TableInfo } from "pilebase";

import { byId, make } from "./dom";

/** An array of axes that have more values than this is no board. */
const MOST_MARKS = 16;

/** A move, and the cells that it changes. */
interface Choice {
  move: Move;
  cells: number[];
}

export function isBoard({ fields, axes }: TableInfo): boolean {
  const hasFewMarks = ({ first }: Field): boolean => Number(axes[first]?.high) - Number(axes[first]?.low) < MOST_MARKS;
  return fields.some((field) => field.shape.length > 0 && hasFewMarks(field));
}

function axesOf({ first, shape }: Field): number[] {
  return Array.from({ length: shape.reduce((all, length) => all * length, 1) }, (_, at) => first + at);
}

export class Board {
  readonly #root = byId("board", "div");
  readonly #hint = make("p", "small");
  readonly #others = make("p");
  readonly #onMove: (move: Move) => void;
  #fields: Field[] = [];
  #buttons = new Map<number, HTMLButtonElement>();
  #position: Integer[] = [];
  #choices: Choice[] = [];
  /** The cells that have been clicked towards a move. */
  #picked: number[] = [];

  constructor(onMove: (move: Move) => void) {
    this.#onMove = onMove;
  }

  setTable(info: TableInfo): void {
    this.#root.hidden = !isBoard(info);
    this.#fields = isBoard(info) ? info.fields : [];
    this.#buttons.clear();
    const grids = this.#fields.filter(({ shape }) => shape.length > 0).map((field) => this.#grid(field));
    this.#root.replaceChildren(...grids, this.#others, this.#hint);
  }

  /** The cells that differ from `before` stand out. */
  show(parts: Integer[][], moves: Move[], before?: Integer[]): void {
    const position = (this.#position = parts[0] ?? []);
    const changed = (other: Integer[] = position): number[] =>
      [...this.#buttons.keys()].filter((axis) => other[axis] !== position[axis]);
    const plain = parts.length === 1 ? moves.filter((move) => move.parts.length === 1) : [];
    this.#choices = plain.map((move) => ({ move, cells: changed(move.parts[0]) }));
    this.#fields.forEach((field) => this.#showField(field, changed(before)));
    const scalars = this.#fields.filter(({ shape }) => shape.length === 0);
    this.#others.textContent = scalars.map((own) => `${own.name} = ${this.#symbol(own, own.first)}`).join(", ");
    this.#pick([]);
  }

  #symbol({ symbols }: Field, axis: number): string {
    const value = this.#position[axis] ?? 0;
    return symbols[Number(value)] ?? String(value);
  }

  #showField(field: Field, changed: number[]): void {
    const columns = field.shape.at(-1) ?? 1;
    for (const [at, axis] of axesOf(field).entries()) {
      const [button, symbol] = [this.#buttons.get(axis), this.#symbol(field, axis)];
      if (button) {
        button.replaceChildren(make("span", "", symbol === "." ? "" : symbol));
        button.dataset.mark = String(this.#position[axis]);
        button.ariaLabel = `${field.name}, row ${Math.floor(at / columns)}, column ${at % columns}: ${symbol}`;
        button.classList.toggle("changed", changed.includes(axis));
      }
    }
  }

  /** Tab reaches one cell of a grid, and the arrow keys the others. */
  #grid(field: Field): HTMLElement {
    const [axes, columns] = [axesOf(field), field.shape.at(-1) ?? 1];
    const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const buttons = axes.map((axis, at) => {
      const button = Object.assign(make("button", "cell"), { type: "button", tabIndex: at === 0 ? 0 : -1 });
      button.addEventListener("click", () =>
        this.#click(
          axis,
          axes.filter((own) => (own - axis) % columns === 0),
        ),
      );
      button.addEventListener("focus", () => buttons.forEach((own) => (own.tabIndex = own === button ? 0 : -1)));
      button.addEventListener("keydown", (event) => {
        if (event.key in steps) {
          event.preventDefault();
          buttons[at + (steps[event.key] ?? 0)]?.focus();
        } else if (event.key === "Escape") {
          this.#pick([]);
        }
      });
      this.#buttons.set(axis, button);
      return button;
    });
    const grid = Object.assign(make("div", "grid", ...buttons), { role: "group", ariaLabel: field.name });
    grid.style.setProperty("--columns", String(columns));
    grid.style.setProperty("--rows", String(axes.length / columns));
    return grid;
  }

  #fitting(picked: number[]): Choice[] {
    return this.#choices.filter(({ cells }) => picked.every((cell) => cells.includes(cell)));
  }

  #click(cell: number, column: number[]): void {
    if (this.#picked.includes(cell)) {
      return this.#confirm();
    }
    const picked = [[...this.#picked, cell], [cell]].find((own) => this.#fitting(own).length > 0);
    const fitting = picked ? this.#fitting(picked) : this.#dropsInto(column, cell);
    // Moves that leave the same position are one to a player.
    if (fitting[0] && fitting.every(({ move }) => move.position === fitting[0]?.move.position)) {
      return this.#onMove(fitting[0].move);
    }
    this.#pick(picked ?? []);
  }

  /** Where pieces fall, a click on an empty cell means the one below it that can be filled. */
  #dropsInto(column: number[], cell: number): Choice[] {
    const isBelow = (own: number): boolean =>
      own > cell && column.includes(own) && this.#position[own] === this.#position[cell];
    return this.#choices.filter(({ cells }) => cells.length === 1 && cells.every(isBelow));
  }

  /** A second click on a cell makes the fitting move that changes the least. */
  #confirm(): void {
    const [least, next] = this.#fitting(this.#picked).sort((a, b) => a.cells.length - b.cells.length);
    if (least && least.cells.length < (next?.cells.length ?? Infinity)) {
      return this.#onMove(least.move);
    }
    this.#pick([]);
  }

  #pick(picked: number[]): void {
    this.#picked = picked;
    const possible = picked.length > 0 ? this.#fitting(picked).flatMap(({ cells }) => cells) : [];
    for (const [axis, button] of this.#buttons) {
      button.ariaPressed = picked.includes(axis) ? "true" : null;
      button.classList.toggle("possible", possible.includes(axis));
    }
    const idle = this.#choices.length > 0 ? "Click a cell to move, and the table replies." : "";
    const busy = "Several moves change that. Click another cell of yours, or the same again for the smallest move.";
    this.#hint.textContent = picked.length > 0 ? busy : idle;
  }
}
