/** The table as a picture to pan, zoom and point at. Only what is in view is ever asked of the table. */

import type { Integer, Picture, TableInfo } from "pilebase";

import { Latest, byId, make, onClick } from "../dom";
import { type Remote, attempt } from "../remote";
import { briefly } from "../words";
import { Camera, type Point } from "./camera";
import { ZOOM_STEP, listen } from "./gestures";
import { MARGIN, type Tile, paint } from "./paint";
import { type Cell, Plane } from "./plane";
import { sliceFields } from "./slices";

/** Every cell in view is read. Outcomes are counted 64 at a time, and other values one by one. */
const MOST_IN_VIEW = { outcomes: 2 ** 27, numbers: 2 ** 23 };
/** The least side of a dot, so that a lone loss shows. */
const DOT = 2;

function legendItem({ colours, label }: Picture["legend"][number]): HTMLElement {
  const swatch = make("span", colours.length > 1 ? "swatch ramp" : "swatch");
  const stops = colours.map((colour) => `rgb(${colour.join(" ")})`);
  swatch.style.background = stops.length > 1 ? `linear-gradient(90deg, ${stops.join()})` : (stops[0] ?? "none");
  return make("li", "", swatch, label);
}

export class PictureView {
  readonly #remote: Remote;
  readonly #onChoose: (position: Integer[]) => void;
  readonly #canvas = byId("canvas", "canvas");
  readonly #legend = byId("legend", "ul");
  readonly #pointedText = byId("pointed", "p");
  readonly #slices = byId("slices", "div");
  readonly #camera = new Camera();
  readonly #tiles = new Latest();
  readonly #values = new Latest();
  #plane: Plane | undefined;
  #mostCells = 0;
  #tile: Tile | undefined;
  #pointed: Cell | undefined;
  #asked: Integer[] = [];
  /** Goes up whenever what has been asked of the table is of no more use. */
  #edition = 0;

  constructor(remote: Remote, onChoose: (position: Integer[]) => void) {
    this.#remote = remote;
    this.#onChoose = onChoose;
    listen(this.#canvas, {
      pan: (by) => this.#moveCamera(() => this.#camera.pan(by)),
      zoom: (factor, at) => this.#zoom(factor, at),
      point: (at) => this.#point(this.#camera.cellAt(at)),
      step: (rows, columns) => this.#step(rows, columns),
      choose: () => this.#choose(),
    });
    onClick("zoom-in", () => this.#zoom(ZOOM_STEP));
    onClick("zoom-out", () => this.#zoom(1 / ZOOM_STEP));
    onClick("zoom-fit", () => this.#zoom(0));
    new ResizeObserver(() => this.#moveCamera(() => this.#measure())).observe(this.#canvas);
  }

  /** Asks no more of the table, which is about to go. */
  freeze(): void {
    this.#plane = undefined;
    this.#edition++;
  }

  setTable(info: TableInfo, isShown: boolean): void {
    byId("picture", "div").hidden = byId("zoom", "div").hidden = !isShown;
    this.#plane = isShown ? new Plane(info) : undefined;
    const isBits = info.valueKind === "outcome" && info.layout !== "sparse";
    this.#mostCells = isBits ? MOST_IN_VIEW.outcomes : MOST_IN_VIEW.numbers;
    this.#asked = [];
    this.#showFields();
    this.#changePlane(true);
  }

  /** Marks the position that is asked, and shows its slice. */
  mark(position: Integer[]): void {
    this.#asked = position;
    if (this.#plane?.sliceAt(position)) {
      this.#showFields();
      this.#changePlane(false);
    }
    this.#paint();
  }

  #showFields(): void {
    const onChange = (hasNewSides: boolean): void => {
      const chosen = document.activeElement;
      if (chosen instanceof HTMLSelectElement && hasNewSides) {
        this.#showFields();
        this.#slices.querySelector<HTMLElement>(`[name=${chosen.name}]`)?.focus();
      }
      this.#changePlane(hasNewSides);
    };
    this.#slices.replaceChildren(...(this.#plane ? sliceFields(this.#plane, onChange) : []));
  }

  #changePlane(hasNewSides: boolean): void {
    const plane = this.#plane;
    this.#edition++;
    this.#pointed = undefined;
    this.#pointedText.textContent = plane ? `${plane.rows.name} ↓  ${plane.isWrapped ? "" : plane.columns.name} →` : "";
    this.#moveCamera(() => {
      if (plane && hasNewSides) {
        this.#tile = undefined;
        this.#measure();
        this.#camera.reset(plane.rows.count, plane.columns.count, this.#mostCells);
      }
    });
  }

  #measure(): void {
    this.#camera.width = Math.max(1, this.#canvas.clientWidth - MARGIN.left);
    this.#camera.height = Math.max(1, this.#canvas.clientHeight - MARGIN.top);
    this.#camera.settle();
  }

  #zoom(factor: number, at?: Point): void {
    const { width, height, top, left } = this.#camera;
    // Most of what there is to see starts at the low corner.
    const middle = { x: left > 0 ? width / 2 : 0, y: top > 0 ? height / 2 : 0 };
    this.#moveCamera(() => this.#camera.zoom(factor, at ?? middle));
  }

  #moveCamera(move: () => void): void {
    if (this.#plane) {
      move();
      this.#paint();
      void this.#tiles.run(() =>
        attempt(
          () => this.#fetchTile(),
          ({ message }) => this.#tell(message),
        ),
      );
    }
  }

  async #fetchTile(): Promise<void> {
    const [plane, edition, { rows, scale }] = [this.#plane, this.#edition, this.#camera];
    if (!plane) {
      return;
    }
    const columns = plane.isWrapped ? { first: 0, end: plane.wrap } : this.#camera.columns;
    const pixels = (cells: number): number => Math.ceil(cells * Math.min(1, scale / DOT));
    const size = { width: pixels(columns.end - columns.first), height: pixels(rows.end - rows.first) };
    const picture = await this.#remote.call("picture", { ...plane.window(rows, columns), ...size });
    const image = await createImageBitmap(new ImageData(picture.pixels, picture.columns.pixels));
    if (edition === this.#edition) {
      const cells = ({ pixels, perPixel }: Picture["rows"]): number => pixels * perPixel;
      const corner = { row: rows.first, column: columns.first };
      this.#tile?.image.close();
      this.#tile = { image, corner, rows: cells(picture.rows), columns: cells(picture.columns) };
      this.#legend.replaceChildren(...picture.legend.map(legendItem));
      this.#paint();
    }
  }

  #paint(): void {
    const [plane, context] = [this.#plane, this.#canvas.getContext("2d")];
    if (plane && context) {
      const marks = [plane.cellOf(this.#asked), this.#pointed].filter((cell) => cell !== undefined);
      paint(context, this.#camera, plane, this.#tile, marks);
    }
  }

  #step(rows: number, columns: number): void {
    const from = this.#pointed ?? this.#plane?.cellOf(this.#asked) ?? this.#camera.cellAt({ x: 0, y: 0 });
    const cell = { row: from.row + rows, column: from.column + columns };
    if (this.#plane?.positionAt(cell)) {
      this.#moveCamera(() => this.#camera.reveal(cell));
      this.#point(cell);
    }
  }

  #point(cell: Cell): void {
    const [plane, position] = [this.#plane, this.#plane?.positionAt(cell)];
    if (cell.row === this.#pointed?.row && cell.column === this.#pointed.column) {
      return;
    }
    this.#pointed = position && cell;
    this.#paint();
    if (plane && position) {
      const place = position.map((coordinate, at) => `${plane.extents[at]?.name}=${coordinate}`).join(" ");
      void this.#values.run(() => this.#describe(place, plane.holdsBags ? undefined : position));
    }
  }

  async #describe(place: string, position: Integer[] | undefined): Promise<void> {
    const look = async (): Promise<void> =>
      this.#tell(position ? `${place}: ${briefly(await this.#remote.call("value", position))}` : place);
    await attempt(look, () => this.#tell(`${place}: not in the table`));
  }

  #tell(text: string): void {
    this.#pointedText.textContent = text;
  }

  #choose(): void {
    const position = this.#pointed && this.#plane?.positionAt(this.#pointed);
    if (position && !this.#plane?.holdsBags) {
      this.#onChoose(position);
    }
  }
}
