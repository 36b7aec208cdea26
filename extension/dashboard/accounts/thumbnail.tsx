import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useConnection } from "../server/connection";

/** An `img` cannot send the token, so the picture is fetched first. */
export function Thumbnail({ path }: { path: string }): JSX.Element | null {
  const connection = useConnection();
  const [url, setUrl] = useState<string | null>(null);
  useEffect(() => {
    const made = connection.picture(path).then((picture) => picture && URL.createObjectURL(picture));
    void made.then(setUrl);
    return () => void made.then((url) => url && URL.revokeObjectURL(url));
  }, [connection, path]);
  return url ? <img class="thumbnail" src={url} alt="From this post" /> : null;
}
