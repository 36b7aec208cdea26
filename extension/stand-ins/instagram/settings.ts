import { pictureInput } from "../avatar";
import { element } from "../markup";

export interface Switch {
  label: string;
  on: boolean;
}

/** It flips at once, and goes back if the site does not save it. */
function switchOf({ label, on }: Switch, place: number): HTMLElement {
  const id = `switch-${place}`;
  const input = element("input", { type: "checkbox", role: "switch", "aria-labelledby": id }) as HTMLInputElement;
  const show = (checked: boolean): void => void Object.assign(input, { checked, ariaChecked: String(checked) });
  input.addEventListener("change", async () => {
    show(input.checked);
    const saved = await fetch("/api/v1/web/accounts/switch/", { method: "POST", body: String(place) });
    show((await saved.json()).on);
  });
  show(on);
  return element("p", {}, element("span", { id }, label), input);
}

/** What a settings page holds, or null for any other address. */
export function settingsAt(path: string, switches: Switch[]): HTMLElement[] | null {
  if (path === "/accounts/edit/") return [element("form", {}, pictureInput("avatar", "image/jpeg,image/png"))];
  return path === "/accounts/settings/v2/account_privacy/" ? switches.map(switchOf) : null;
}
