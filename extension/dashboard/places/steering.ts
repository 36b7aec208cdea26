import { useRef } from "preact/hooks";
import { type Camera, panned, zoomed } from "./camera";

const STEP_PX = 80;
const WHEEL_PX_PER_ZOOM = 200;
const KEYS: Record<string, (camera: Camera) => Camera> = {
  ArrowLeft: (camera) => panned(camera, -STEP_PX, 0),
  ArrowRight: (camera) => panned(camera, STEP_PX, 0),
  ArrowUp: (camera) => panned(camera, 0, -STEP_PX),
  ArrowDown: (camera) => panned(camera, 0, STEP_PX),
  "+": (camera) => zoomed(camera, 1),
  "=": (camera) => zoomed(camera, 1),
  "-": (camera) => zoomed(camera, -1),
};

type On<E> = (event: E & { currentTarget: HTMLElement }) => void;

interface Steering {
  onKeyDown: On<KeyboardEvent>;
  onWheel: On<WheelEvent>;
  onPointerDown: On<PointerEvent>;
  onPointerMove: On<PointerEvent>;
}

/** The handlers that move a map by keyboard, wheel and dragging. */
export function useSteering(move: (change: (camera: Camera) => Camera) => void): Steering {
  const held = useRef({ x: 0, y: 0 });
  return {
    onKeyDown(event) {
      const change = KEYS[event.key];
      if (!change || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.currentTarget.focus(); // a marker that has the focus may be about to go
      move(change);
    },
    onWheel(event) {
      event.preventDefault();
      const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
      const [right, down] = [event.clientX - left - width / 2, event.clientY - top - height / 2];
      move((camera) => zoomed(camera, -event.deltaY / WHEEL_PX_PER_ZOOM, right, down));
    },
    onPointerDown({ target, currentTarget, pointerId, isPrimary, clientX, clientY }) {
      if (!isPrimary || (target as Element).closest("button")) return;
      currentTarget.setPointerCapture(pointerId);
      held.current = { x: clientX, y: clientY };
    },
    onPointerMove({ currentTarget, pointerId, isPrimary, clientX, clientY }) {
      if (!isPrimary || !currentTarget.hasPointerCapture(pointerId)) return;
      const { x, y } = held.current;
      held.current = { x: clientX, y: clientY };
      move((camera) => panned(camera, x - clientX, y - clientY));
    },
  };
}
