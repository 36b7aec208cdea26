import type { JSX } from "preact";
import { Failure } from "../controls/failure";
import { useAction } from "../server/action";
import { useConnection } from "../server/connection";
import { useResource } from "../server/resource";

export function Dismissals({ onChange }: { onChange(): Promise<void> }): JSX.Element {
  const connection = useConnection();
  const action = useAction();
  const { value, error, reload } = useResource<{ count: number }>("dismissals");
  const restore = async (): Promise<void> => {
    await connection.call("DELETE", "dismissals");
    await Promise.all([reload(), onChange()]);
  };
  const count = value?.count;
  return (
    <section class="card">
      <h2>Not about you</h2>
      <p class="muted" role="status">
        {count === 0 && "No findings are dismissed."}
        {count === 1 && "1 finding is dismissed, and counts towards no score or warning."}
        {count !== undefined && count > 1 && `${count} findings are dismissed, and count towards no score or warning.`}
      </p>
      <Failure error={action.error || error} />
      {Boolean(count) && (
        <div class="actions">
          <button type="button" class="button" disabled={action.busy} onClick={() => action.run(restore)}>
            Restore {count === 1 ? "it" : "them all"}
          </button>
        </div>
      )}
    </section>
  );
}
