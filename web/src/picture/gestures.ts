/** Dragging, pinching, the wheel and the keys, as what they mean for a picture. */

import type { Point } from "./camera";
import { MARGIN } from "./paint";

export interface Gestures {
  pan(by: Point): void;
  /** Without a point, around the middle. */
  zoom(factor: number, at?: Point): void;
  point(at: Point): void;
  step(rows: number, columns: number): void;
  /** What is pointed at. */
  choose(): void;
}

/** A press that moves further than this is a drag. */
const SLACK = 5;
export const ZOOM_STEP = 1.6;
const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function pointOf({ offsetX, offsetY }: MouseEvent): Point {
  return { x: offsetX - MARGIN.left, y: offsetY - MARGIN.top };
}

export function listen(canvas: HTMLCanvasElement, gestures: Gestures): void {
  listenToPointers(canvas, gestures);
  canvas.addEventListener("keydown", (event) => onKey(event, gestures));
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    gestures.zoom(2 ** (-pixels / 250), pointOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

function listenToPointers(canvas: HTMLCanvasElement, gestures: Gestures): void {
  const pressed = new Map<number, Point>();
  let travelled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    travelled = pressed.size > 0 ? Infinity : 0;
    pressed.set(event.pointerId, pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), pointOf(event)];
    if (!before) {
      return gestures.point(now);
    }
    const other = [...pressed.values()].find((own) => own !== before);
    pressed.set(event.pointerId, now);
    travelled += distance(before, now);
    if (other) {
      gestures.zoom(distance(now, other) / Math.max(1, distance(before, other)), other);
    } else {
      gestures.pan({ x: now.x - before.x, y: now.y - before.y });
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled < SLACK) {
      gestures.point(pointOf(event));
      gestures.choose();
    }
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
}

function onKey(event: KeyboardEvent, gestures: Gestures): void {
  const [step, stride] = [STEPS[event.key], event.shiftKey ? 10 : 1];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (step) {
    gestures.step(step[0] * stride, step[1] * stride);
  } else if (event.key === "+" || event.key === "=" || event.key === "-") {
    gestures.zoom(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
  } else if (event.key === "Enter" || event.key === " ") {
    gestures.choose();
  } else {
    return;
  }
  event.preventDefault();
}
