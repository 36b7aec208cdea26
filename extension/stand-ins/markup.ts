export function element(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** As on Meta’s sites, it is no `button` and has nothing but a translated label. */
export function control(label: string, press: () => unknown): HTMLElement {
  const made = element("div", { role: "button", tabindex: "0", "aria-label": label }, label);
  made.addEventListener("click", press);
  return made;
}
