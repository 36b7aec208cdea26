import type { JSX } from "preact";
import type { Placement, Tier } from "../../api/records";
import { Failure } from "../controls/failure";
import { Segments } from "../controls/segments";
import { useAction, useChoice } from "../server/action";
import { useConnection } from "../server/connection";
import { useResource } from "../server/resource";

const LOWER_TIERS = [
  ["non_sensitive", "Everyday"],
  ["semi_sensitive", "Private"],
] as const;

function TierRow({ placement, move }: { placement: Placement; move(tier: Tier): Promise<void> }): JSX.Element {
  const [tier, choose] = useChoice(placement.tier, move);
  return (
    <li>
      <span class="category">{placement.label}</span>
      <Segments label={placement.label} options={LOWER_TIERS} value={tier} choose={choose} />
    </li>
  );
}

export function Tiers({ onChange }: { onChange(): Promise<void> }): JSX.Element {
  const connection = useConnection();
  const action = useAction();
  const { value = [], error, reload } = useResource<Placement[]>("tiers");
  const { fixed = [], movable = [] } = Object.groupBy(value, ({ tier }) =>
    tier === "sensitive" ? "fixed" : "movable",
  );
  const move = ({ category }: Placement, tier: Tier): Promise<void> =>
    action.run(async () => {
      await connection.call("PUT", `tiers/${category}`, { tier });
      await Promise.all([reload(), onChange()]);
    });
  return (
    <section class="card">
      <h2>What is private to you</h2>
      <p class="muted">
        Private things raise your score more than everyday ones, and usually bring a warning before a public post.
        Scores follow at once.
      </p>
      <Failure error={action.error || error} />
      <ul class="list">
        {movable.map((placement) => (
          <TierRow key={placement.category} placement={placement} move={(tier) => move(placement, tier)} />
        ))}
      </ul>
      <p class="callout" data-tone="unknown">
        <strong>Always treated as sensitive:</strong>{" "}
        {new Intl.ListFormat("en-GB").format(fixed.map(({ label }) => label))}.
      </p>
    </section>
  );
}
