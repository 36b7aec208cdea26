import type { Network } from "../api/records";
import { facebook } from "./facebook";
import { flickr } from "./flickr";
import { instagram } from "./instagram";
import type { Site } from "./site";
import { x } from "./x";

export const SITES: readonly Site[] = [x, facebook(), flickr, instagram()];

export const MATCHES = SITES.flatMap((site) => site.hosts.map((host) => `https://${host}/*`));

export const siteOf = (network: Network): Site => SITES.find((site) => site.network === network) as Site;

export function siteAt(url: string): Site | undefined {
  const { origin } = new URL(url);
  return SITES.find((site) => site.hosts.some((host) => origin === `https://${host}`));
}
