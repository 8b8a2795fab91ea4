/** Which cells of a plane are in view, and where. Points are in the page's pixels, from the frame's corner. */

import type { Cell, Span } from "./plane";

export interface Point {
  x: number;
  y: number;
}

const LARGEST_CELL = 48;
/** The cells of a first view are at least so large, so that each can be pointed at. */
const FIRST_CELL = 8;

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export class Camera {
  /** The size of the frame. */
  width = 1;
  height = 1;
  /** The pixels of a cell. */
  scale = FIRST_CELL;
  /** The cell in the corner, which need not be whole. */
  top = 0;
  left = 0;
  #rows = 1;
  #columns = 1;
  #mostCells = 1;

  /** Looks at the low corner of a plane, of which no more than `mostCells` are ever in view. */
  reset(rows: number, columns: number, mostCells: number): void {
    [this.#rows, this.#columns, this.#mostCells] = [rows, columns, mostCells];
    this.top = this.left = 0;
    this.scale = Math.max(FIRST_CELL, this.#widest(), Math.min(this.width / columns, LARGEST_CELL / 3));
    this.settle();
  }

  /** The scale at which all is in view that may be. */
  #widest(): number {
    const whole = Math.min(this.width / this.#columns, this.height / this.#rows, LARGEST_CELL);
    const inView = (scale: number): number =>
      Math.min(this.#columns, this.width / scale) * Math.min(this.#rows, this.height / scale);
    let scale = whole;
    while (inView(scale) > this.#mostCells) {
      scale *= 1.25;
    }
    return scale;
  }

  /** Keeps the plane in view. */
  settle(): void {
    this.scale = clamp(this.scale, this.#widest(), LARGEST_CELL);
    this.top = clamp(this.top, 0, this.#rows - this.height / this.scale);
    this.left = clamp(this.left, 0, this.#columns - this.width / this.scale);
  }

  pan({ x, y }: Point): void {
    this.top -= y / this.scale;
    this.left -= x / this.scale;
    this.settle();
  }

  /** What is under the point stays there. */
  zoom(factor: number, { x, y }: Point): void {
    this.left += x / this.scale;
    this.top += y / this.scale;
    this.scale = clamp(this.scale * factor, this.#widest(), LARGEST_CELL);
    this.pan({ x, y });
  }

  /** Pans as little as brings a cell into view. */
  reveal({ row, column }: Cell): void {
    this.top = clamp(this.top, row + 1 - this.height / this.scale, row);
    this.left = clamp(this.left, column + 1 - this.width / this.scale, column);
    this.settle();
  }

  cellAt({ x, y }: Point): Cell {
    return { row: Math.floor(this.top + y / this.scale), column: Math.floor(this.left + x / this.scale) };
  }

  cornerOf({ row, column }: Cell): Point {
    return { x: (column - this.left) * this.scale, y: (row - this.top) * this.scale };
  }

  get rows(): Span {
    return { first: Math.floor(this.top), end: Math.min(this.#rows, Math.ceil(this.top + this.height / this.scale)) };
  }

  get columns(): Span {
    const end = Math.min(this.#columns, Math.ceil(this.left + this.width / this.scale));
    return { first: Math.floor(this.left), end };
  }
}
