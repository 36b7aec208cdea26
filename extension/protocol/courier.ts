// Files between a frame of the extension and its background. A runtime message is JSON, so it only names a broadcast
// channel, which is closed to other origins and passes a file by reference. In Firefox no broadcast leaves a container
// tab or a private window, but there the message can hold the file in the channel's place.
const PATIENCE_MS = 5000;

/** `request` tells the background the channel's name, and rejects if there will be no answer. */
export async function sendFile(file: Blob, request: (channel: string | Blob) => Promise<Blob | null>): Promise<Blob> {
  if (import.meta.env.BROWSER === "firefox") return (await request(file)) as Blob;
  const channel = new BroadcastChannel(crypto.randomUUID());
  const answer = new Promise<Blob>((resolve) => {
    channel.onmessage = ({ data }: MessageEvent<Blob | null>) => (data ? resolve(data) : channel.postMessage(file));
  });
  try {
    await request(channel.name);
    return await answer;
  } finally {
    channel.close();
  }
}

export async function serveFile(name: string | Blob, answer: (file: Blob) => Promise<Blob>): Promise<Blob | null> {
  if (name instanceof Blob) return answer(name);
  const channel = new BroadcastChannel(name);
  try {
    const file = await new Promise<Blob>((resolve, reject) => {
      channel.onmessage = ({ data }: MessageEvent<Blob>) => resolve(data);
      channel.postMessage(null);
      setTimeout(reject, PATIENCE_MS);
    });
    channel.postMessage(await answer(file));
    return null;
  } finally {
    channel.close();
  }
}
