import { render } from "preact";
import type { Network } from "../api/records";
import { sendFile } from "../protocol/courier";
import type { Handover } from "../protocol/messages";
import { send } from "../protocol/send";
import { Batch } from "./batch";
import { UploadDialog } from "./dialog";
import { Photos, type Post } from "./photos";

const post: Post = (route, query, file) =>
  sendFile(file, async (channel) => {
    const answer = await send("photo", { route, query, channel });
    if (!answer.ok) throw new Error(answer.message);
  });

/** Only the content script that made the frame knows its ticket. This has to be called before the frame has loaded. */
export const awaitHandover = (ticket: string): Promise<MessageEvent<Handover>> =>
  new Promise((resolve) => addEventListener("message", (event) => event.data?.ticket === ticket && resolve(event)));

export function guardUpload({ data, ports }: MessageEvent<Handover>, network: Network, account?: string): void {
  const photos = new Photos(post, { network, ...(account && { account }) });
  const batch = new Batch(data.photos, photos, (news) => ports[0]?.postMessage(news));
  render(<UploadDialog batch={batch} own={account ? { network, id: account } : undefined} />, document.body);
  addEventListener("keydown", ({ key }) => key === "Escape" && batch.cancel());
  void batch.check();
}
