import { downloadZip } from "client-zip";
import type { Picked } from "./picking";

/** The zip is built in the browser's memory. 160,000 posts take a quarter of this. */
const LIMIT_GB = 1;
const DATA = /\.(js|json|html)$/i;

/** What goes to the server: zips as they are, and one more made of the data files. Pictures in a folder stay behind. */
export async function zipsOf(picked: Picked[]): Promise<File[]> {
  const data = picked.filter(({ path }) => DATA.test(path));
  // A loose file goes whatever its ending, so that the server can say what is wrong with it.
  const zips = picked.filter(({ path }) => (path.includes("/") ? /^[^/]+\/[^/]+\.zip$/i.test(path) : !DATA.test(path)));
  const files = zips.map(({ file }) => file);
  if (data.reduce((bytes, { file }) => bytes + file.size, 0) > LIMIT_GB * 2 ** 30) {
    throw new Error(
      `That folder has over ${LIMIT_GB} GB of text, too much for a browser to pack. Choose the zip that the site sent you, or run \`primeter import\` on the folder.`,
    );
  }
  if (data[0]) {
    const zip = await downloadZip(data.map(({ path, file }) => ({ name: path, input: file }))).blob();
    files.push(new File([zip], data[0].path.replace(/\/.*/, "")));
  }
  if (!files.length) throw new Error("There is no archive in that. Choose the zip that the site sent you.");
  return files;
}
