import type { JSX } from "preact";
import type { Account, LinkedPair } from "../../api/records";
import { accountName, networkName } from "../../panel/names";
import { pathOf } from "../accounts/address";
import { headlineOfPair, toneOfPair } from "./headlines";

type Clue = LinkedPair["evidence"][number]["clue"];

const CLUES: Partial<Record<Clue, string>> = {
  handle: "user name",
  name: "name",
  location: "home town",
  bio: "bio",
  website: "website",
  pointer: "one names the other",
  avatar: "profile picture",
  photo: "photos",
  scene: "scenes",
  face: "face",
  text: "texts",
  paraphrase: "reworded texts",
  style: "way of writing",
  time: "times of posting",
  place: "places",
  serial: "camera",
  identifier: "contact details",
  facts: "personal facts",
};
const [WIDTH, NODE_WIDTH, NODE_HEIGHT, LONGEST_NAME] = [360, 132, 46, 15];

const cluesOf = ({ evidence }: LinkedPair): string[] => [
  ...new Set(evidence.flatMap(({ clue, ratio }) => (ratio > 1 && CLUES[clue]) || [])),
];

interface Spot {
  x: number;
  y: number;
}

/** Two stand one above the other. More stand in two columns that bulge, so that no line runs behind an account. */
function layout(count: number): { height: number; spots: Spot[] } {
  const rows = count === 2 ? 2 : Math.ceil(count / 2);
  const height = NODE_HEIGHT + 4 + 150 * (rows - 1);
  const spots = Array.from({ length: count }, (_, index) => {
    const row = count === 2 ? index : Math.floor(index / 2);
    const alone = count === 2 || (count % 2 === 1 && index === count - 1);
    const out = rows > 2 && (row === 0 || row === rows - 1) ? NODE_WIDTH / 2 + 4 : (WIDTH - NODE_WIDTH) / 2 - 2;
    return { x: WIDTH / 2 + (alone ? 0 : index % 2 ? out : -out), y: NODE_HEIGHT / 2 + 2 + 150 * row };
  });
  return { height, spots };
}

function Node({ account, x, y }: Spot & { account: Account }): JSX.Element {
  const letters = [...(account.handle ? `@${account.handle}` : (account.name ?? "Account"))];
  const name = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : letters.join("");
  return (
    <g class="node" transform={`translate(${x} ${y})`}>
      <rect x={-NODE_WIDTH / 2} y={-NODE_HEIGHT / 2} width={NODE_WIDTH} height={NODE_HEIGHT} rx="12" />
      <text y="-8">{name}</text>
      <text y="10" class="lesser">
        {networkName(account.network)}
        {account.identity === "pseudonymous" && ", pseudonym"}
      </text>
    </g>
  );
}

function Edge({ pair, from, to, number }: { pair: LinkedPair; from: Spot; to: Spot; number: number }): JSX.Element {
  // Off the middle on a slant, where two lines would cross.
  const along = from.x !== to.x && from.y !== to.y ? (from.y < to.y ? 0.36 : 0.64) : 0.5;
  const [x, y] = [from.x + along * (to.x - from.x), from.y + along * (to.y - from.y)];
  return (
    <g class="edge" data-tone={toneOfPair(pair)} data-level={pair.connected ? "open" : pair.level}>
      <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
      <circle cx={x} cy={y} r="12" />
      <text x={x} y={y}>
        {number}
      </text>
    </g>
  );
}

export function Graph({ accounts, pairs }: { accounts: Account[]; pairs: LinkedPair[] }): JSX.Element {
  const { height, spots } = layout(accounts.length);
  const spotOf = (account: Account): Spot =>
    spots[accounts.findIndex((each) => pathOf(each) === pathOf(account))] ?? { x: 0, y: 0 };
  const drawn = pairs.filter((pair) => pair.connected || pair.level !== "low" || cluesOf(pair).length > 0);
  return (
    <section class="card graph" aria-labelledby="graph">
      <h2 id="graph">How your accounts connect</h2>
      <svg viewBox={`0 0 ${WIDTH} ${height}`} role="img" aria-label="Your accounts, joined by the links listed next">
        {drawn.map((pair, index) => (
          <Edge
            key={pathOf(pair.first) + pathOf(pair.second)}
            pair={pair}
            from={spotOf(pair.first)}
            to={spotOf(pair.second)}
            number={index + 1}
          />
        ))}
        {accounts.map((account) => (
          <Node key={pathOf(account)} account={account} {...spotOf(account)} />
        ))}
      </svg>
      {drawn.length ? (
        <ol>
          {drawn.map((pair) => (
            <li key={pathOf(pair.first) + pathOf(pair.second)} data-tone={toneOfPair(pair)}>
              <strong>{headlineOfPair(pair)}</strong>{" "}
              <small>{[pair.first, pair.second].map((each) => accountName(each.network, each)).join(" and ")}</small>
              {cluesOf(pair).length > 0 && <p>Tied by: {cluesOf(pair).join(", ")}.</p>}
            </li>
          ))}
        </ol>
      ) : (
        <p class="muted">Primeter found nothing that ties them, in what it could compare.</p>
      )}
    </section>
  );
}
