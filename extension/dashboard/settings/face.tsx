import "./face.css";
import type { JSX } from "preact";
import type { OwnFace } from "../../api/records";
import { Confirm } from "../controls/confirm";
import { Failure } from "../controls/failure";
import { useAction } from "../server/action";
import { useConnection } from "../server/connection";
import { useResource } from "../server/resource";

export function YourFace({ onChange }: { onChange(): Promise<void> }): JSX.Element {
  const connection = useConnection();
  const action = useAction();
  const { value, error, reload } = useResource<OwnFace>("face");
  const { portraits = [], candidates = [] } = value ?? {};
  const changing = async (request: Promise<unknown>): Promise<void> => {
    await request;
    await Promise.all([reload(), onChange()]);
  };
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const [file] = currentTarget.files ?? [];
    currentTarget.value = "";
    if (file) void action.run(() => changing(connection.send("face", file)));
  };
  const state = portraits.length ? "Primeter knows your face." : "No face is confirmed.";
  return (
    <section class="card" aria-labelledby="face">
      <h2 id="face">Your face</h2>
      <p class="muted">
        It lets Primeter tell you from others in a photo, warn when a picture ties one of your accounts to another, and
        show the face that can be rebuilt from your eyes. It is kept encrypted on this computer. Confirm only your own.
      </p>
      <div class="portraits">
        {portraits.map(({ id, picture }) => (
          <img key={id} src={picture} alt="The face that you confirmed" />
        ))}
        <strong role="status">{action.busy ? "Looking at it…" : value && state}</strong>
      </div>
      <ul class="list">
        {candidates.map(({ id, picture, where }) => (
          <li key={id}>
            <span class="portraits">
              <img src={picture} alt="" />
              {where}
            </span>
            <button
              type="button"
              class="button small"
              aria-label={`This is me: ${where}`}
              disabled={action.busy}
              onClick={() => action.run(() => changing(connection.call("PUT", `face/candidates/${id}`)))}
            >
              This is me
            </button>
          </li>
        ))}
      </ul>
      <Failure error={action.error || error} />
      <div class="actions">
        <label class="button">
          {portraits.length ? "Add another photo of you" : "Choose a photo of you"}
          <input type="file" class="visually-hidden" onChange={choose} />
        </label>
        {portraits.length > 0 && (
          <Confirm verb="Forget" object="your face" act={() => changing(connection.call("DELETE", "face"))}>
            Primeter will still warn about faces and eyes, but will not know which are yours.
          </Confirm>
        )}
      </div>
    </section>
  );
}
