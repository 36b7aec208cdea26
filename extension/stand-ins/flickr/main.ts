// The server renders each page, as Flickr's does. This makes its calls and works its buttons.
import "./style.css";
import { pictureInput } from "../avatar";
import { attachments } from "../uploads";

async function call(method: string, fields: Record<string, string>, verb = "GET"): Promise<{ shown?: string }> {
  const { csrf } = (window as unknown as { auth: { csrf: string } }).auth;
  const query = new URLSearchParams({ method: `flickr.${method}`, format: "json", csrf, ...fields });
  const request =
    verb === "GET" ? fetch(`/services/rest?${query}`) : fetch("/services/rest", { method: verb, body: query });
  return (await request).json();
}

function fieldsOf(element: HTMLElement): Record<string, string> {
  const editors = element.closest("section")?.querySelectorAll<HTMLTextAreaElement>("[name]") ?? [];
  const typed = Object.fromEntries([...editors].map(({ name, value }) => [name, value]));
  return { ...Object.fromEntries(new URLSearchParams(element.dataset.query)), ...typed };
}

for (const slot of document.querySelectorAll<HTMLElement>("[data-load]")) {
  slot.innerHTML = (await call(slot.dataset.load ?? "", fieldsOf(slot))).shown ?? "";
}

if (location.pathname === "/iconbuilder/") document.querySelector("main")?.append(pictureInput("avatar", "image/*"));

const publish = document.getElementById("action-publish");
if (publish) {
  const { element, take } = attachments();
  publish.before(element);
  document.addEventListener("paste", ({ clipboardData }) => take(clipboardData?.files, "paste"));
  // By entry, as uploaders do that take folders.
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    for (const item of event.dataTransfer?.items ?? [])
      (item.webkitGetAsEntry() as FileSystemFileEntry | null)?.file((file) => take([file], "drop"));
  });
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.send)) return;
  await call(target.dataset.send, fieldsOf(target), "POST");
  target.closest("section")?.remove();
});
