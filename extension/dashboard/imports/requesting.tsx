import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Network } from "../../api/records";
import { networkName } from "../../panel/names";
import { Segments } from "../controls/segments";

const META = [
  "Open Settings, then Accounts Center, then “Your information and permissions”.",
  "Choose “Export your information”, pick the profile and export it to your device.",
  "Set the format to JSON (not HTML) and the date range to “All time”.",
  "Download every zip when you are told that it is ready.",
];
const STEPS: Record<Network, string[]> = {
  x: [
    "Open “Settings and privacy”, then “Your account”.",
    "Choose “Download an archive of your data” and confirm that it is you.",
    "Download the zip when you are told that it is ready.",
  ],
  facebook: META,
  flickr: [
    "Open Settings and find “Your Flickr Data”.",
    "Choose “Request my Flickr data”.",
    "When the e-mail comes, download every zip: the account data and the photos.",
  ],
  instagram: META,
};
const NETWORKS = (Object.keys(STEPS) as Network[]).map((network) => [network, networkName(network)] as const);

export function Requesting(): JSX.Element {
  const [network, setNetwork] = useState<Network>("x");
  return (
    <section class="card">
      <h2>How to get your archive</h2>
      <Segments label="Network" options={NETWORKS} value={network} choose={setNetwork} />
      <ol class="instructions">
        {STEPS[network].map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <p class="muted">It is free, and can take a few days. The sites rename their menus now and then.</p>
    </section>
  );
}
