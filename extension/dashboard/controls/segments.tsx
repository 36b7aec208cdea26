import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: readonly (readonly [T, string])[];
  value: T;
  choose: NoInfer<(value: T) => void>;
}

export function Segments<T extends string>({ label, options, value, choose }: Props<T>): JSX.Element {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, words]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => choose(option)} />
          {words}
        </label>
      ))}
    </div>
  );
}
