import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Logo } from "../ui/logo";
import { Failure } from "./controls/failure";
import { PassphraseCard } from "./passphrase";
import { SetUp } from "./settings/models";
import { useSharedState } from "./state";
import { SECTIONS, VIEWS, type View } from "./views";

const viewsOf = (section: View["section"]): View[] => VIEWS.filter((each) => each.section === section);

export function Shell(): JSX.Element {
  const state = useSharedState();
  const status = state.health.value;
  const heading = useRef<HTMLHeadingElement>(null);
  const [address, setAddress] = useState(location.hash);
  const [, name, ...rest] = address.split("/");
  const view = VIEWS.find((each) => each.name === name) ?? VIEWS[0];
  const siblings = viewsOf(view.section);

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
          {SECTIONS.map((section) => (
            <a key={section} href={`#/${viewsOf(section)[0]?.name}`} aria-current={section === view.section}>
              {section}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {siblings.length > 1 && (
          <nav class="tabs" aria-label={view.section}>
            {siblings.map((each) => (
              <a key={each.name} href={`#/${each.name}`} aria-current={each === view ? "page" : undefined}>
                {each.label}
              </a>
            ))}
          </nav>
        )}
        <h1 ref={heading} tabIndex={-1}>
          {view.title}
        </h1>
        <Failure error={state.health.error} />
        {status && <SetUp models={status.models} />}
        {status &&
          (view.stored && status.store !== "open" ? (
            <PassphraseCard status={status} health={state.health} />
          ) : (
            <view.Page {...state} status={status} rest={rest.join("/")} />
          ))}
      </main>
      <footer class="muted">Primeter {status?.version} runs on this computer. Your posts never leave it.</footer>
    </>
  );
}
