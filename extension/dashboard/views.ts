import type { JSX } from "preact";
import { Accounts } from "./accounts/accounts";
import { Demo } from "./demo/demo";
import { Facts } from "./facts/facts";
import { Imports } from "./imports/imports";
import { Items } from "./items/items";
import { Links } from "./links/links";
import { Overview } from "./overview/overview";
import { Places } from "./places/places";
import { Plan } from "./plan/plan";
import { Preferences } from "./preferences/preferences";
import { Review } from "./preferences/review";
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
  /** While that is missing, the way to get it is shown instead. Accounts need the store. */
  needs?: "store" | "accounts";
  Page(props: ViewProps): JSX.Element | null;
}

const exposed = { section: "Overview", needs: "accounts" } as const;

export const VIEWS: [View, ...View[]] = [
  { name: "", section: "Start", label: "Start", title: "See what a post gives away", Page: Start },
  { name: "demo", section: "Start", label: "Demo", title: "Try it on an invented person", Page: Demo },
  { ...exposed, name: "overview", label: "Summary", title: "Where you stand", Page: Overview },
  { ...exposed, name: "accounts", label: "Accounts", title: "Your accounts", Page: Accounts },
  { ...exposed, name: "facts", label: "Facts", title: "What a stranger can learn", Page: Facts },
  { ...exposed, name: "places", label: "Places", title: "Where a stranger can place you", Page: Places },
  { ...exposed, name: "links", label: "Links", title: "Can your accounts be tied together?", Page: Links },
  { ...exposed, name: "items", label: "Items", title: "Your posts and other items", Page: Items },
  { name: "plan", section: "Plan", label: "Plan", title: "Your clean-up plan", needs: "store", Page: Plan },
  { name: "review", section: "Plan", label: "Review", title: "Old posts to review", needs: "accounts", Page: Review },
  { name: "import", section: "Import", label: "Import", title: "Import an archive", needs: "store", Page: Imports },
  { name: "settings", section: "Settings", label: "General", title: "Settings", Page: Settings },
  {
    name: "preferences",
    section: "Settings",
    label: "Preferences",
    title: "Your preferences",
    needs: "store",
    Page: Preferences,
  },
];
