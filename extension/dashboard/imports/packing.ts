import { downloadZip } from "client-zip";
import type { Picked } from "./picking";

/** The zip is built in the browser's memory. 160,000 posts take a quarter of this. */
const LIMIT_GB = 1;
const DATA = /\.(js|json|html)$/i;
const MEDIA = /\.(jpe?g|png|gif|tiff?|webp|hei[cf]|mp4|m4v|mov|avi|wmv|mpe?g|3gp|m2ts|mts|og[gv])$|\/[^/.]+\.?$/i;
const FLICKR = /(^|\/)(account_profile\.json$|photo_\d+\.json$|data-download-\d)/i;
const SIGNATURE_BYTES = 12;
const HEADER_BYTES = 2 ** 18;

/** The server reads the position in Flickr's originals, and of other media only the name and the type. */
function asFarAsRead({ path, file }: Picked, flickr: boolean): Blob {
  // TIFF and WebP can keep their metadata at the end.
  if (DATA.test(path) || (flickr && /\.(tiff?|webp)$/i.test(path))) return file;
  return file.slice(0, flickr ? HEADER_BYTES : SIGNATURE_BYTES);
}

async function pack(picked: Picked[], name: string): Promise<File> {
  const flickr = picked.some(({ path }) => FLICKR.test(path));
  const entries = picked.map((each) => ({ name: each.path, input: asFarAsRead(each, flickr) }));
  if (entries.reduce((bytes, { input }) => bytes + input.size, 0) > LIMIT_GB * 2 ** 30) {
    throw new Error(
      `That folder is too large for a browser to pack (over ${LIMIT_GB} GB). Choose the zips that the site sent you, or run \`primeter import\` on the folder.`,
    );
  }
  return new File([await downloadZip(entries).blob()], name);
}

/** What goes to the server: zips as they are, and one more made of the unpacked files. */
export async function zipsOf(picked: Picked[]): Promise<File[]> {
  const { zips = [], unpacked = [] } = Object.groupBy(picked, ({ path }) => {
    if (DATA.test(path)) return "unpacked";
    // A loose file goes whatever its ending, so that the server can say what is wrong with it.
    if (/^[^/]+(\/[^/]+\.zip)?$/i.test(path)) return "zips";
    return MEDIA.test(path) ? "unpacked" : "unread";
  });
  const files = zips.map(({ file }) => file);
  if (unpacked[0]) files.push(await pack(unpacked, unpacked[0].path.replace(/\/.*/, "")));
  if (!files.length) throw new Error("There is no archive in that. Choose the zip that the site sent you.");
  return files;
}
