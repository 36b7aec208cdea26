import type { JSX } from "preact";
import type { ModelState } from "../../api/records";
import { Sentence } from "../../ui/sentence";
import { Progress } from "../controls/progress";
import { useDemo } from "../demo/frame";

const STATES = {
  ready: "Ready",
  missing: "Not ready",
  preparing: "Setting up",
  failed: "Failed",
  unavailable: "Not available",
};

const OPTIONAL = "It is optional and could not be downloaded, so a less exact one stands in. You need do nothing.";

function ModelList({ models }: { models: ModelState[] }): JSX.Element {
  const optional = useDemo() ? OPTIONAL : `${OPTIONAL} In a terminal, \`primeter doctor --fix\` tries again.`;
  return (
    <ul class="list">
      {models.map(({ name, purpose, state, progress, detail }) => (
        <li key={name}>
          {state === "preparing" ? (
            <Progress label={purpose} share={progress} />
          ) : (
            <>
              <span>
                {purpose}{" "}
                {state !== "ready" && (
                  <small>
                    <Sentence text={state === "unavailable" ? optional : detail} />
                  </small>
                )}
              </span>
              <strong class={state === "failed" ? "error" : undefined}>{STATES[state]}</strong>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Models({ models }: { models: ModelState[] }): JSX.Element {
  return (
    <section class="card">
      <h2>Models</h2>
      <p class="muted">They do the checking. Each is set up once and then works without the internet.</p>
      <ModelList models={models} />
    </section>
  );
}

/** Stands above every view until all the models are ready. */
export function SetUp({ models }: { models: ModelState[] }): JSX.Element | null {
  const unready = models.filter(({ state }) => state !== "ready" && state !== "unavailable");
  if (!unready.length) return null;
  return (
    <section class="card">
      <h2>{unready.some(({ state }) => state === "failed") ? "Set-up did not finish" : "Primeter is getting ready"}</h2>
      <p class="muted">You can use it already. Each result says what could not be checked yet.</p>
      <ModelList models={unready} />
    </section>
  );
}
