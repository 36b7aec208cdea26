import type { Box, PhotoCheck } from "../api/records";
import { revealing } from "../protocol/spans";

/** A part of the picture that can be covered. */
export interface Region {
  box: Box;
  /** Empty for one that the person drew. */
  reasons: string;
  covered: boolean;
}

const same = (a: Box, b: Box): boolean => a.join() === b.join();

export function regionsOf({ verdict }: PhotoCheck): Region[] {
  const boxed = revealing(verdict.findings).flatMap(({ box, reason }) => (box ? [{ box, reason }] : []));
  return Array.from(Map.groupBy(boxed, ({ box }) => box.join()).values(), (found) => ({
    box: found[0]?.box as Box,
    reasons: [...new Set(found.map(({ reason }) => reason))].join(" "),
    covered: false,
  }));
}

/** As a remedy would have them. The person's own stay as they are. */
export const covering = (regions: Region[], cover: readonly Box[]): Region[] =>
  regions.map((region) =>
    region.reasons ? { ...region, covered: cover.some((box) => same(box, region.box)) } : region,
  );

export const coverOf = (regions: Region[]): Box[] => regions.filter(({ covered }) => covered).map(({ box }) => box);

const clamp = (value: number, least: number, most: number): number =>
  Math.round(Math.min(Math.max(value, least), most));

/** In whole pixels, moved or shrunk into the picture. */
export function fitted([x, y, w, h]: Box, { width, height }: Pick<PhotoCheck, "width" | "height">): Box {
  const [across, down] = [clamp(w, 1, width), clamp(h, 1, height)];
  return [clamp(x, 0, width - across), clamp(y, 0, height - down), across, down];
}
