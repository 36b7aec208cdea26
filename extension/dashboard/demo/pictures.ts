import type { Account } from "../../api/records";
import { type Answer, useAnswer } from "../../photo/answer";
import { type Examined, Photos } from "../../photo/photos";
import { useConnection } from "../server/connection";

/** One of the demo's pictures, sent back and checked as an upload to that account would be. */
export function usePractised(name: string, { network, id }: Account): Answer<{ photos: Photos; examined: Examined }> {
  const connection = useConnection();
  return useAnswer(async () => {
    const content = await connection.picture(`demo/pictures/${name}`);
    if (!content) throw new Error("The picture did not arrive. Reload the page.");
    const photos = new Photos((route, query, file) => connection.send(`${route}?${query}`, file), {
      network,
      account: id,
    });
    return { photos, examined: await photos.examine(new File([content], `${name}.jpg`, content)) };
  }, [connection, name, id]);
}
