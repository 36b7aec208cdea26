import { useEffect, useState } from "preact/hooks";
import type { Account, Job } from "../../api/records";
import { useAction } from "../server/action";
import { useConnection } from "../server/connection";
import { useResource } from "../server/resource";
import { zipsOf } from "./packing";
import type { Picked } from "./picking";

export interface Importer {
  /** The server's latest. */
  job: Job | null | undefined;
  /** Set while this page still has files to hand over; the share is unknown while it packs them. */
  sending: { share?: number } | null;
  error: string;
  begin(picked: Promise<Picked[]>, owner: Account | undefined): Promise<void>;
}

export function useImporter(storeOpen: boolean): Importer {
  const connection = useConnection();
  const job = useResource<Job | null>(storeOpen ? "imports" : null, (latest) => latest?.state === "running");
  const { busy, error, run } = useAction();
  const [share, setShare] = useState<number>();

  useEffect(() => {
    if (!busy) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [busy]);

  const begin: Importer["begin"] = (picked, owner) =>
    run(async () => {
      setShare(undefined);
      const zips = await zipsOf(await picked);
      const total = zips.reduce((bytes, { size }) => bytes + size, 0);
      const { id } = await connection.call<Job>("POST", "imports");
      let sent = 0;
      for (const zip of zips) {
        const path = `imports/${id}/zips?${new URLSearchParams({ name: zip.name })}`;
        await connection.upload(path, zip, (bytes) => setShare((sent + bytes) / total));
        sent += zip.size;
      }
      await connection.call("POST", `imports/${id}/start`, {
        account: owner && { network: owner.network, id: owner.id },
      });
      await job.reload();
    });

  return { job: job.value, sending: busy ? { share } : null, error: error || job.error, begin };
}
