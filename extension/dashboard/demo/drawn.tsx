import { type ComponentChildren, type JSX, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Verdict } from "../../api/records";
import styles from "../../page/page.css?inline";
import { ReadingLine } from "../../page/reading";
import theme from "../../ui/theme.css?inline";
import { headlineOf, toneOf } from "../../ui/tone";

// The server's policy allows no `style` element.
const SHEET = new CSSStyleSheet();
SHEET.replaceSync(theme + styles);

/** What the extension draws into a site, in a shadow root and with its styles, as there. */
export function Drawn({ children }: { children: ComponentChildren }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [SHEET];
    render(<div>{children}</div>, root);
  });
  return <div ref={host} />;
}

export function Scored({ verdict, kind }: { verdict: Verdict; kind: "chip" | "meter" }): JSX.Element {
  const { score, summary } = verdict;
  return (
    <Drawn>
      <ReadingLine
        kind={kind}
        reading={{ score, tone: toneOf(verdict), label: headlineOf(verdict), reason: summary }}
      />
    </Drawn>
  );
}
