/** Which two-dimensional slice of a table is drawn, and which position each of its cells is. */

import type { Integer, PictureOptions, TableInfo } from "pilebase";

export interface Extent {
  name: string;
  low: bigint;
  /** How many values it has, or as many as a number can count. */
  count: number;
}

/** Some cells, from `first` on and before `end`. */
export interface Span {
  first: number;
  end: number;
}

export interface Cell {
  row: number;
  column: number;
}

/** One side of the picture. */
export interface Side {
  name: string;
  count: number;
  label(index: number): string;
}

export const MOST_WRAP = 2000;

function extent(name: string, low: Integer, high: Integer): Extent {
  return { name, low: BigInt(low), count: Math.min(Number(BigInt(high) - BigInt(low)) + 1, 2 ** 52) };
}

function side({ name, low, count }: Extent): Side {
  return { name, count, label: (index) => String(low + BigInt(index)) };
}

export class Plane {
  readonly extents: Extent[];
  readonly holdsBags: boolean;
  /** The extents that run down and across. With one extent, that is broken into rows of `wrap`. */
  down = 0;
  across = 1;
  wrap: number;
  /** How far along each other extent the slice is. */
  readonly offsets: number[];

  constructor({ axes, bags }: TableInfo) {
    this.holdsBags = bags !== null;
    this.extents = bags
      ? [extent("count", 0, bags.count), extent("total", 0, bags.total)]
      : axes.map(({ name, low, high }) => extent(name, low, high));
    this.offsets = this.extents.map(() => 0);
    const longest = [...this.extents.keys()].sort((a, b) => this.#at(b).count - this.#at(a).count).slice(0, 2);
    [this.down = 0, this.across = 0] = longest.sort((a, b) => a - b);
    this.wrap = Math.min(60, this.#at(0).count);
  }

  get isWrapped(): boolean {
    return this.extents.length === 1;
  }

  get rows(): Side {
    const { name, low, count } = this.#at(this.down);
    if (!this.isWrapped) {
      return side({ name, low, count });
    }
    return { name, count: Math.ceil(count / this.wrap), label: (row) => String(low + BigInt(row * this.wrap)) };
  }

  get columns(): Side {
    return side(this.isWrapped ? { name: "plus", low: 0n, count: this.wrap } : this.#at(this.across));
  }

  /** What draws some rows and columns. A wrapped axis always comes in whole rows. */
  window(rows: Span, columns: Span): Pick<PictureOptions, "ranges" | "wrap"> {
    const range = (at: number, { first, end }: Span): string => {
      const { name, low, count } = this.#at(at);
      return `${name}=${low + BigInt(first)}..=${low + BigInt(Math.min(end, count) - 1)}`;
    };
    if (this.isWrapped) {
      return { ranges: [range(0, { first: rows.first * this.wrap, end: rows.end * this.wrap })], wrap: this.wrap };
    }
    const fixed = this.sliced().map((at) => `${this.#at(at).name}=${this.#coordinate(at, this.offsets[at])}`);
    return { ranges: [range(this.down, rows), range(this.across, columns), ...fixed] };
  }

  /** The extents that are not drawn. */
  sliced(): number[] {
    return [...this.extents.keys()].filter((at) => at !== this.down && at !== this.across);
  }

  /** `undefined` outside the table. In a table of bags, this is their count and total. */
  positionAt({ row, column }: Cell): bigint[] | undefined {
    const offsets = [...this.offsets];
    offsets[this.across] = column;
    offsets[this.down] = this.isWrapped ? row * this.wrap + column : row;
    const isInside = offsets.every((offset, at) => offset >= 0 && offset < this.#at(at).count);
    const isInRow = column >= 0 && column < this.columns.count;
    return isInside && isInRow ? offsets.map((offset, at) => this.#coordinate(at, offset)) : undefined;
  }

  /** Moves to the slice that has a position, if the table has one, and says whether that is another. */
  sliceAt(position: Integer[]): boolean {
    const offsets = this.#offsetsOf(position);
    const isInside = offsets?.every((offset, at) => offset >= 0 && offset < this.#at(at).count);
    const moved = isInside ? this.sliced().filter((at) => offsets?.[at] !== this.offsets[at]) : [];
    moved.forEach((at) => (this.offsets[at] = offsets?.[at] ?? 0));
    return moved.length > 0;
  }

  #offsetsOf(position: Integer[]): number[] | undefined {
    const fits = !this.holdsBags && position.length === this.extents.length;
    return fits ? position.map((coordinate, at) => Number(BigInt(coordinate) - this.#at(at).low)) : undefined;
  }

  /** `undefined` if the position is not in this slice. */
  cellOf(position: Integer[]): Cell | undefined {
    const offsets = this.#offsetsOf(position);
    if (!offsets) {
      return undefined;
    }
    const [down = 0, across = 0] = [offsets[this.down], offsets[this.across]];
    const cell = this.isWrapped
      ? { row: Math.floor(down / this.wrap), column: down % this.wrap }
      : { row: down, column: across };
    const isInSlice = this.sliced().every((at) => offsets[at] === this.offsets[at]);
    return isInSlice && this.positionAt(cell) ? cell : undefined;
  }

  #coordinate(at: number, offset = 0): bigint {
    return this.#at(at).low + BigInt(offset);
  }

  #at(index: number): Extent {
    return this.extents[index] ?? extent("", 0, 0);
  }
}
