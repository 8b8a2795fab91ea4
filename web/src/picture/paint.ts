/** Drawing the picture, its labels and its marks. The colours are for paper, as the table's own are. */

import type { Camera } from "./camera";
import type { Cell, Plane, Side, Span } from "./plane";

/** The room for labels. */
export const MARGIN = { left: 58, top: 22 };
const [INK, GRID, MARK] = ["#555c6b", "rgb(128 128 128 / 22%)", "#d7461e"];
/** From this size on, cells are parted by lines. */
const PARTED_CELL = 7;

/** Pixels that have come from the table, and the cells that they cover. */
export interface Tile {
  image: ImageBitmap;
  corner: Cell;
  rows: number;
  columns: number;
}

type Context = CanvasRenderingContext2D;

export function paint(context: Context, camera: Camera, plane: Plane, tile: Tile | undefined, marks: Cell[]): void {
  const { canvas } = context;
  const ratio = devicePixelRatio;
  [canvas.width, canvas.height] = [canvas.clientWidth * ratio, canvas.clientHeight * ratio];
  context.setTransform(ratio, 0, 0, ratio, MARGIN.left * ratio, MARGIN.top * ratio);
  paintLabels(context, camera, plane);

  const end = camera.cornerOf({ row: plane.rows.count, column: plane.columns.count });
  const [width, height] = [Math.min(end.x, camera.width), Math.min(end.y, camera.height)];
  context.beginPath();
  context.rect(0, 0, width, height);
  context.clip();
  if (tile) {
    const { x, y } = camera.cornerOf(tile.corner);
    context.imageSmoothingEnabled = false;
    context.drawImage(tile.image, x, y, tile.columns * camera.scale, tile.rows * camera.scale);
  }
  paintGrid(context, camera);
  context.strokeStyle = GRID;
  context.strokeRect(0.5, 0.5, width - 1, height - 1);
  marks.forEach((cell) => paintMark(context, camera, cell));
}

/** Round indices that are at least `gap` pixels apart. */
function ticks({ first, end }: Span, scale: number, gap: number): number[] {
  const least = Math.max(1, gap / scale);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((lead) => lead * power >= least) ?? 10);
  const start = Math.ceil(first / step) * step;
  return Array.from({ length: Math.max(0, Math.ceil((end - start) / step)) }, (_, at) => start + at * step);
}

function paintLabels(context: Context, camera: Camera, { rows, columns }: Plane): void {
  Object.assign(context, { fillStyle: INK, font: "11px system-ui, sans-serif", textBaseline: "middle" });
  const widest = (side: Side, span: Span): number => context.measureText(side.label(span.end)).width;
  const half = camera.scale / 2;
  context.textAlign = "center";
  const room = widest(columns, camera.columns) + 24;
  for (const column of ticks(camera.columns, camera.scale, room)) {
    const x = camera.cornerOf({ row: 0, column }).x + half;
    if (x >= 0 && x < camera.width - room / 3) {
      context.fillText(columns.label(column), x, -9);
    }
  }
  context.textAlign = "right";
  for (const row of ticks(camera.rows, camera.scale, 26)) {
    const y = camera.cornerOf({ row, column: 0 }).y + half;
    if (y >= 0 && y < camera.height - 5) {
      context.fillText(rows.label(row), -6, y, MARGIN.left - 8);
    }
  }
}

function paintGrid(context: Context, camera: Camera): void {
  if (camera.scale < PARTED_CELL) {
    return;
  }
  context.fillStyle = GRID;
  for (let row = camera.rows.first; row < camera.rows.end; row++) {
    context.fillRect(0, camera.cornerOf({ row, column: 0 }).y, camera.width, 1 / devicePixelRatio);
  }
  for (let column = camera.columns.first; column < camera.columns.end; column++) {
    context.fillRect(camera.cornerOf({ row: 0, column }).x, 0, 1 / devicePixelRatio, camera.height);
  }
}

function paintMark(context: Context, camera: Camera, cell: Cell): void {
  const { x, y } = camera.cornerOf(cell);
  const side = Math.max(camera.scale, 6) + 2;
  const inset = (camera.scale - side) / 2;
  Object.assign(context, { strokeStyle: MARK, lineWidth: 2 });
  context.strokeRect(x + inset, y + inset, side, side);
}
