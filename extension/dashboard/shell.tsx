import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Logo } from "../ui/logo";
import { NoAccounts } from "./accounts/none";
import { Failure } from "./controls/failure";
import { Progress } from "./controls/progress";
import { PassphraseCard } from "./passphrase";
import { SetUp } from "./settings/models";
import { useSharedState, type ViewProps } from "./state";
import { SECTIONS, VIEWS, type View } from "./views";

const viewsOf = (section: View["section"]): View[] => VIEWS.filter((each) => each.section === section);

function Content({ view, ...props }: ViewProps & { view: View }): JSX.Element {
  const { status, health, accounts } = props;
  // The extension or a running import may have added to them since they were loaded.
  useEffect(() => {
    if (view.needs === "accounts" && accounts.value) void accounts.reload();
  }, [view]);
  if (view.needs && status.store !== "open") return <PassphraseCard status={status} health={health} />;
  if (view.needs === "accounts") {
    if (accounts.error) return <Failure error={accounts.error} />;
    if (!accounts.value) return <Progress label="Adding up your scores…" />;
    if (!accounts.value.length) return <NoAccounts />;
  }
  return <view.Page {...props} />;
}

export function Shell(): JSX.Element {
  const state = useSharedState();
  const status = state.health.value;
  const heading = useRef<HTMLHeadingElement>(null);
  const [address, setAddress] = useState(location.hash);
  // Settled by the first answer, so that an account that arrives later does not take a draft off the screen.
  const landing = useRef<string>(undefined);
  landing.current ??= status && (status.has_accounts ? "#/overview" : "#/");
  const [, name, ...rest] = (address || landing.current || "").split("/");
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
        {status && <Content view={view} {...state} status={status} rest={rest.join("/")} />}
      </main>
      <footer class="muted">Primeter {status?.version} runs on this computer. Your posts never leave it.</footer>
    </>
  );
}
