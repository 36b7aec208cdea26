import type { JSX } from "preact";

interface Props {
  label: string;
  options: readonly (readonly [string, string])[];
  value: string;
  choose(value: string): void;
}

export function Choice({ label, options, value, choose }: Props): JSX.Element {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
