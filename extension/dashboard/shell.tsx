import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Logo } from "../ui/logo";
import { Accounts } from "./accounts/accounts";
import { Failure } from "./controls/failure";
import { Imports } from "./imports/imports";
import { Links } from "./links/links";
import { SetUp } from "./settings/models";
import { Settings } from "./settings/settings";
import { Start } from "./start/start";
import { useSharedState } from "./state";

const VIEWS = [
  { name: "", label: "Start", title: "See what a post gives away", View: Start },
  { name: "accounts", label: "Accounts", title: "Your accounts", View: Accounts },
  { name: "links", label: "Links", title: "Can your accounts be tied together?", View: Links },
  { name: "import", label: "Import", title: "Import an archive", View: Imports },
  { name: "settings", label: "Settings", title: "Settings", View: Settings },
] as const;

export function Shell(): JSX.Element {
  const state = useSharedState();
  const status = state.health.value;
  const heading = useRef<HTMLHeadingElement>(null);
  const [address, setAddress] = useState(location.hash);
  const [, name, ...rest] = address.split("/");
  const view = VIEWS.find((each) => each.name === name) ?? VIEWS[0];

  useEffect(() => {
    const follow = (): void => {
      setAddress(location.hash);
      heading.current?.focus();
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    document.title = `${view.label} · Primeter`;
  }, [view]);

  return (
    <>
      <header>
        <span class="brand">
          <Logo size={28} /> Primeter
        </span>
        <nav aria-label="Main">
          {VIEWS.map((each) => (
            <a key={each.name} href={`#/${each.name}`} aria-current={each === view ? "page" : undefined}>
              {each.label}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <h1 ref={heading} tabIndex={-1}>
          {view.title}
        </h1>
        <Failure error={state.health.error} />
        {status && <SetUp models={status.models} />}
        {status && <view.View {...state} status={status} rest={rest.join("/")} />}
      </main>
      <footer class="muted">Primeter {status?.version} runs on this computer. Your posts never leave it.</footer>
    </>
  );
}
