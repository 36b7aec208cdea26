/** A file that the person chose or dropped, with its path from the chosen folder down. */
export interface Picked {
  path: string;
  file: File;
}

/** The files at or under a dropped entry. `skips` is given a folder's path with a slash at the end. */
export async function walk(entry: FileSystemEntry, skips: RegExp): Promise<Picked[]> {
  const path = entry.fullPath.slice(1);
  if (skips.test(entry.isFile ? path : `${path}/`)) return [];
  if (entry.isFile) return [{ path, file: await new Promise((entry as FileSystemFileEntry).file.bind(entry)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (!batch.length) return found.flat();
    for (const child of batch) found.push(await walk(child, skips));
  }
}
