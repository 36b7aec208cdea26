// The switch "Allow profile picture expansion". It is never taken by its place: "Private account" is its neighbour.
import type { Expansion } from "./site";

const FIELD = "is_profile_picture_expansion_enabled";
// Each is a whole label that permits, so that neither a negation nor a description that mentions it can pass.
const LABELS = [
  /^allow profile (picture|photo) (expansion|enlargement)$/,
  /^permitir (la )?(ampliación|expansión|ampliar|expandir) (de )?(la )?foto del? perfil$/,
  /^permitir (a )?(ampliação|expansão|ampliar|expandir) (d?a |de )?foto d[eo] perfil$/,
  /^autoriser l['’](agrandissement|extension) de (la )?photo de profil$/,
  /^consenti (l['’])?(espansione|ingrandimento) (dell['’]|della )?(immagine|foto) (del )?profilo$/,
  /^((vergrößern|vergrößerung|erweiterung) (des|von) profilbild(e?s|ern)|profilbild-?(vergrößerung|erweiterung)) (erlauben|zulassen)$/,
  /^tillat (utvidelse|utviding|forstørring|forstørrelse) av profilbildet?$/,
];

function labelOf(control: HTMLElement): string {
  const ids = control.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = control instanceof HTMLInputElement ? [...(control.labels ?? [])] : [];
  const textOf = (elements: (Element | null)[]): string =>
    elements
      .map((each) => each?.textContent)
      .join(" ")
      .trim();
  const label = textOf(ids.map((id) => document.getElementById(id))) || control.ariaLabel || textOf(labels);
  return label.normalize().replace(/\s+/g, " ").trim().toLowerCase();
}

const isTheSwitch = (control: HTMLElement): boolean =>
  control.getAttribute("name") === FIELD || LABELS.some((label) => label.test(labelOf(control)));

export const expansion: Expansion = {
  address: "https://www.instagram.com/accounts/settings/v2/account_privacy/",
  field: FIELD,
  find() {
    const controls = document.querySelectorAll<HTMLElement>("[role=switch], input[type=checkbox]");
    const [only = null, ...others] = [...controls].filter(isTheSwitch);
    return others.length ? null : only;
  },
};
