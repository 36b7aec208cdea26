import { type Picked, walk } from "../../page/uploads/folders";

// Private messages and macOS's shadow files. The server leaves them out as well.
const UNREAD = /(^|\/)(__macosx\/|\._|messages\/|direct[-_]messages?)/i;

export const chosen = (files: FileList): Picked[] =>
  [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !UNREAD.test(path));

/** Has to be called during the drop event, after which the browser empties the list. */
export async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return (await Promise.all(entries.map((entry) => walk(entry, UNREAD)))).flat();
}
