/** A file that the person chose or dropped, with its path from the chosen folder down. */
export interface Picked {
  path: string;
  file: File;
}

// Private messages and macOS's shadow files. The server leaves them out as well.
const UNREAD = /(^|\/)(__macosx\/|\._|messages\/|direct[-_]messages?)/i;

export const chosen = (files: FileList): Picked[] =>
  [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !UNREAD.test(path));

async function walk(entry: FileSystemEntry): Promise<Picked[]> {
  const path = entry.fullPath.slice(1);
  if (UNREAD.test(entry.isFile ? path : `${path}/`)) return [];
  if (entry.isFile) return [{ path, file: await new Promise((entry as FileSystemFileEntry).file.bind(entry)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (!batch.length) return found.flat();
    for (const child of batch) found.push(await walk(child));
  }
}

/** Has to be called during the drop event, after which the browser empties the list. */
export async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return (await Promise.all(entries.map(walk))).flat();
}
