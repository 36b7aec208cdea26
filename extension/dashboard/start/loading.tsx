import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Health } from "../../api/records";
import { Copyable } from "../controls/copyable";
import { Segments } from "../controls/segments";

const BROWSERS = [
  ["chrome", "Chrome"],
  ["edge", "Edge"],
  ["firefox", "Firefox"],
] as const;
type Browser = (typeof BROWSERS)[number][0];

function thisBrowser(): Browser {
  if (navigator.userAgent.includes("Firefox/")) return "firefox";
  return navigator.userAgent.includes("Edg/") ? "edge" : "chrome";
}

function howToPaste(): string {
  if (navigator.userAgent.includes("Windows")) return "click the address bar at its top";
  return navigator.userAgent.includes("Mac") ? "press Command+Shift+G" : "press Ctrl+L";
}

/** How to load the unpacked extension. A page may not link to a browser's own pages, so their addresses are copied. */
export function Loading({ folders }: { folders: Health["extension_folders"] }): JSX.Element {
  const [browser, setBrowser] = useState(thisBrowser);
  const firefox = browser === "firefox";
  return (
    <>
      <p class="muted">
        It shows your score while you browse, and warns you before you post. For Chromium, follow Chrome’s steps.
      </p>
      <Segments label="Your browser" options={BROWSERS} value={browser} choose={setBrowser} />
      <ol class="instructions" type="a">
        <li>
          Paste this into the address bar of a new tab.
          <Copyable
            text={firefox ? "about:debugging#/runtime/this-firefox" : `${browser}://extensions`}
            what="address"
          />
        </li>
        {firefox ? (
          <li>
            Choose <strong>Load Temporary Add-on</strong> and pick <strong>manifest.json</strong> in this folder.
            Firefox forgets it when it closes, so you will need to load and pair it again.
            <Copyable text={folders.firefox} what="folder" />
          </li>
        ) : (
          <li>
            Turn on <strong>Developer mode</strong>, choose <strong>Load unpacked</strong> and pick this folder.
            <Copyable text={folders.chrome} what="folder" />
          </li>
        )}
        <li>
          The folder may be hidden, so do not look for it. Copy it here, then in the window that opens{" "}
          <strong>{howToPaste()}</strong>, paste, and press Enter.
        </li>
      </ol>
    </>
  );
}
