import type { JSX } from "preact";
import type { Profiling } from "../../api/records";

export function Emotions({ emotions }: Pick<Profiling, "emotions">): JSX.Element | null {
  const counts = Object.entries(emotions);
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  if (!total) return null;
  return (
    <section class="emotions">
      <h3>How your recent posts sound</h3>
      <div aria-hidden>
        {counts.map(([emotion, count]) => (
          <i key={emotion} data-emotion={emotion} style={{ flexGrow: count }} />
        ))}
      </div>
      <ul>
        {counts.map(([emotion, count]) => (
          <li key={emotion} data-emotion={emotion}>
            {emotion} {Math.round((100 * count) / total) || "<1"}%
          </li>
        ))}
      </ul>
    </section>
  );
}
