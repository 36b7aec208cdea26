export interface Point {
  x: number;
  y: number;
}

export type Line = readonly [Point, Point];

export const NODE = { width: 132, height: 46 };
const ALONG = [0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74];
const ROOM = 26;

/** On an ellipse, so that no line runs behind a third account. */
export function ring(count: number): { width: number; height: number; points: Point[] } {
  const [across, down] = [Math.max(110, 30 * count), count === 2 ? 70 : 32 * count];
  const around = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
  const points = around.map((angle) => ({
    x: NODE.width / 2 + 2 + across * (1 + Math.sin(angle)),
    y: NODE.height / 2 + 2 + down * (1 - Math.cos(angle)),
  }));
  const height = Math.max(...points.map(({ y }) => y)) + NODE.height / 2 + 2;
  return { width: NODE.width + 4 + 2 * across, height, points };
}

const between = ([from, to]: Line, along: number): Point => ({
  x: from.x + along * (to.x - from.x),
  y: from.y + along * (to.y - from.y),
});

function distance(point: Point, line: Line): number {
  const [from, to] = line;
  const [right, down] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * right + (point.y - from.y) * down) / (right ** 2 + down ** 2);
  const nearest = between(line, Math.min(1, Math.max(0, along)));
  return Math.hypot(point.x - nearest.x, point.y - nearest.y);
}

/** Where a line's number goes: as near its middle as the other lines allow. */
export function clearOf(line: Line, others: Line[]): Point {
  const room = (point: Point): number => Math.min(ROOM, ...others.map((other) => distance(point, other)));
  return ALONG.map((along) => between(line, along)).reduce((best, each) => (room(each) > room(best) ? each : best));
}
