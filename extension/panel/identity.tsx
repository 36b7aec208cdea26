import type { JSX } from "preact";
import type { Identity } from "../api/records";

const CHOICES: [Identity, string, string][] = [
  ["real_name", "It uses my real name", "People know that it is me."],
  ["pseudonymous", "It is under a pseudonym", "Warn me of anything that could identify me."],
];

interface Props {
  identity: Identity;
  choose(identity: Identity): void;
}

export function IdentityChoice({ identity, choose }: Props): JSX.Element {
  return (
    <div class="choices" role="radiogroup" aria-label="How the account is known">
      {CHOICES.map(([value, title, detail]) => (
        <label key={value}>
          <input type="radio" name="identity" checked={identity === value} onChange={() => choose(value)} />
          <span>
            {title} <small>{detail}</small>
          </span>
        </label>
      ))}
    </div>
  );
}
