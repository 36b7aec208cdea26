import type { JSX } from "preact";
import { Accounts } from "./accounts/accounts";
import { Imports } from "./imports/imports";
import { Links } from "./links/links";
import { Overview } from "./overview/overview";
import { Plan } from "./plan/plan";
import { Preferences } from "./preferences/preferences";
import { Settings } from "./settings/settings";
import { Start } from "./start/start";
import type { ViewProps } from "./state";

/** The main navigation. Each leads to its first view. */
export const SECTIONS = ["Start", "Overview", "Plan", "Import", "Settings"] as const;

export interface View {
  /** What follows `#/` in the address. */
  name: string;
  section: (typeof SECTIONS)[number];
  /** Among the views of its section. */
  label: string;
  title: string;
  /** Whether it needs the store. While that is shut, the passphrase is asked for in its place. */
  stored?: boolean;
  Page(props: ViewProps): JSX.Element | null;
}

export const VIEWS: [View, ...View[]] = [
  { name: "", section: "Start", label: "Start", title: "See what a post gives away", Page: Start },
  { name: "overview", section: "Overview", label: "Summary", title: "Where you stand", stored: true, Page: Overview },
  { name: "accounts", section: "Overview", label: "Accounts", title: "Your accounts", stored: true, Page: Accounts },
  {
    name: "links",
    section: "Overview",
    label: "Links",
    title: "Can your accounts be tied together?",
    stored: true,
    Page: Links,
  },
  { name: "plan", section: "Plan", label: "Plan", title: "Your clean-up plan", stored: true, Page: Plan },
  { name: "import", section: "Import", label: "Import", title: "Import an archive", stored: true, Page: Imports },
  { name: "settings", section: "Settings", label: "General", title: "Settings", Page: Settings },
  {
    name: "preferences",
    section: "Settings",
    label: "Preferences",
    title: "Your preferences",
    stored: true,
    Page: Preferences,
  },
];
