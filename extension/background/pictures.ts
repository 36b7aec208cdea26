// The links come from responses that the page could have forged, so only the network's own image hosts are asked.
import type { Network } from "../api/records";
import { siteOf } from "../sites";
import { accountPath, call } from "./server";
import { switchedOff } from "./vault";

const MAX_BYTES = 20 * 2 ** 20;
const PATIENCE_MS = 20_000;

function isPictureOf(network: Network, link: string): boolean {
  const { origin, hostname } = new URL(link);
  const matches = (host: string): boolean =>
    host.startsWith("*.") ? hostname.endsWith(host.slice(1)) : hostname === host;
  return origin === `https://${hostname}` && siteOf(network).pictureHosts.some(matches);
}

async function download(link: string): Promise<Blob> {
  const response = await fetch(link, {
    credentials: "omit",
    redirect: "error",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error("The link has expired.");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error("The picture is too large.");
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(limit)).blob();
}

/** One at a time across all tabs. The server lists a picture that failed again when its item is next seen. */
export function keepPictures(network: Network, account: string, links: Record<string, string>): void {
  for (const [slot, listed] of Object.entries(links)) {
    const path = `${accountPath(network, account)}/pictures/${slot}`;
    const keep = async (): Promise<void> => {
      const link = siteOf(network).enlarged?.(listed) ?? listed;
      if (!isPictureOf(network, link) || (await switchedOff.all()).includes(network)) return;
      await call("PUT", path, await download(link));
    };
    // The slot's own lock keeps a picture that is listed twice from queueing twice.
    navigator.locks
      .request(path, { ifAvailable: true }, (free) => free && navigator.locks.request("pictures", keep))
      .catch(() => {});
  }
}
