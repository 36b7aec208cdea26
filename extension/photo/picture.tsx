import "./picture.css";
import type { CSSProperties, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Box, PhotoCheck } from "../api/records";
import { Canvas } from "./canvas";
import { fitted, type Region } from "./regions";

// A shorter drag is a click.
const LEAST_DRAG = 6;

type Point = [number, number];

interface Props {
  check: Pick<PhotoCheck, "width" | "height">;
  picture?: ImageBitmap;
  label: string;
  regions?: Region[];
  crop?: Box | null;
  /** Absent where the picture cannot be edited. */
  editing?: { toggle(place: number): void; draw(box: Box): void };
}

const between = ([x, y]: Point, [toX, toY]: Point): Box => [
  Math.min(x, toX),
  Math.min(y, toY),
  Math.abs(x - toX),
  Math.abs(y - toY),
];

/** With its regions marked. The list beside it does the same by keyboard. */
export function Picture({ check, picture, label, regions = [], crop, editing }: Props): JSX.Element {
  const { width, height } = check;
  const [drag, setDrag] = useState<{ from: Point; to: Point }>();
  const placed = ([x, y, w, h]: Box): CSSProperties => ({
    left: `${(100 * x) / width}%`,
    top: `${(100 * y) / height}%`,
    width: `${(100 * w) / width}%`,
    height: `${(100 * h) / height}%`,
  });

  function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const frame = (currentTarget as Element).getBoundingClientRect();
    const share = (part: number): number => Math.min(Math.max(part, 0), 1);
    return [width * share((clientX - frame.x) / frame.width), height * share((clientY - frame.y) / frame.height)];
  }

  function press(event: PointerEvent): void {
    if (!editing || event.button) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setDrag({ from: pointOf(event), to: pointOf(event) });
  }

  function release(event: PointerEvent): void {
    if (!drag) return;
    setDrag(undefined);
    const box = between(drag.from, pointOf(event));
    const scale = (event.currentTarget as Element).clientWidth / width;
    if (Math.max(box[2], box[3]) * scale >= LEAST_DRAG) {
      editing?.draw(fitted(box, check));
      return;
    }
    const [px, py] = drag.from;
    const under = regions.filter(({ box: [x, y, w, h] }) => px >= x && px <= x + w && py >= y && py <= y + h);
    const [smallest] = under.sort((a, b) => a.box[2] * a.box[3] - b.box[2] * b.box[3]);
    if (smallest) editing?.toggle(regions.indexOf(smallest));
  }

  return (
    <div class="easel">
      <div
        class="picture"
        data-editable={Boolean(editing)}
        style={{ "--shape": width / height }}
        onPointerDown={press}
        onPointerMove={(event) => drag && setDrag({ ...drag, to: pointOf(event) })}
        onPointerUp={release}
        onPointerCancel={() => setDrag(undefined)}
      >
        <Canvas picture={picture} label={label} />
        <div aria-hidden>
          <div class="shade">{crop && <i class="crop" style={placed(crop)} />}</div>
          {regions.map(({ box, covered }, place) => (
            <i key={place} class="region" data-covered={covered} style={placed(box)}>
              <b>{place + 1}</b>
            </i>
          ))}
          {drag && <i class="region" style={placed(between(drag.from, drag.to))} />}
        </div>
      </div>
    </div>
  );
}
