import type { JSX } from "preact";
import type { Box, PhotoCheck } from "../api/records";
import { revealing } from "../protocol/spans";
import { fitted, type Region } from "./regions";

const STEP = 0.025;
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  check: PhotoCheck;
  regions: Region[];
  /** Absent where the picture cannot be edited. */
  editing?: { toggle(place: number): void; move(place: number, box: Box): void };
}

/** The findings in plain words, each with the numbers of its regions. */
export function Revealed({ check, regions, editing }: Props): JSX.Element {
  const unplaced = revealing(check.verdict.findings).filter(({ box }) => !box);
  const numbered = regions.map((region, place) => ({ ...region, place }));

  function steer(event: KeyboardEvent, place: number, [x, y, w, h]: Box): void {
    const [right = 0, down = 0] = ARROWS[event.key] ?? [];
    if (!right && !down) return;
    event.preventDefault();
    const [dx, dy] = [right * Math.ceil(STEP * check.width), down * Math.ceil(STEP * check.height)];
    editing?.move(place, fitted(event.shiftKey ? [x, y, w + dx, h + dy] : [x + dx, y + dy, w, h], check));
  }

  return (
    <ul class="revealed">
      {Array.from(
        Map.groupBy(numbered, ({ reasons }) => reasons),
        ([reasons, group]) => (
          <li key={reasons}>
            <span>
              {reasons || "Marked by you."}
              {!reasons && <small id="steering">Arrow keys move it, and resize it with Shift.</small>}
            </span>
            <span class="numbers">
              {group.map(({ place, box, covered }) =>
                editing ? (
                  <label key={place} title="Cover this part">
                    <input
                      type="checkbox"
                      checked={covered}
                      aria-label={`Cover part ${place + 1}: ${reasons || "marked by you"}`}
                      aria-describedby={reasons ? undefined : "steering"}
                      onChange={() => editing.toggle(place)}
                      onKeyDown={(event) => reasons || steer(event, place, box)}
                    />
                    {place + 1}
                  </label>
                ) : (
                  <b key={place}>{place + 1}</b>
                ),
              )}
            </span>
          </li>
        ),
      )}
      {Array.from(new Map(unplaced.map((finding) => [finding.reason, finding])).values(), ({ reason, in_metadata }) => (
        <li key={reason}>
          <span>
            {in_metadata && <span class="tag">Hidden in the file</span>} {reason}
          </span>
        </li>
      ))}
    </ul>
  );
}
