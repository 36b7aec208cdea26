import type { Network } from "../api/records";
import { SITES } from "../sites";

export const SERVER = "http://127.0.0.1";

const patternsOf = (hosts: readonly string[]): string[] => hosts.map((host) => `https://${host}/*`);

/** What the browser has to allow for the networks that are on, under the names that the person knows. */
export const accessNeeded = (off: Network[]): { name: string; origins: string[] }[] => [
  { name: "the Primeter program", origins: [`${SERVER}/*`] },
  ...SITES.filter(({ network }) => !off.includes(network)).map(({ label, hosts, pictureHosts }) => ({
    name: label,
    origins: patternsOf([...hosts, ...pictureHosts]),
  })),
];
