import { enclosing, shownText } from "./dom";
import type { SignedIn, Site } from "./site";

// Everything else, Flickr mail included, goes through the same address and is left alone.
const READS =
  /^(people\.get(Public)?(Photos|Info)|profile\.getProfile|photos\.(getInfo|search)|(photosets|galleries|groups\.pools)\.getPhotos|(favorites|contacts|photos\.comments)\.getList)$/;
const ACTIONS = /^(photos\.delete|favorites\.(add|remove)|photos\.comments\.(add|edit|delete)Comment)$/;
const MODELS = /^(photostream|photo(-(lite|stats|privacy|engagement|geo))?|person(-(profile|contacts-count))?)-models$/;
const SECRETS = /csrf|token|email/i;

const TILE = ".photo-list-photo-view";
const CAPTION = ".title-desc-block"; // on a photo's own page
const COMMENT = ".add-comment-view .comment-field";
const PUBLISH = "#action-publish"; // on /photos/upload/

function photoAt(path: string | null | undefined): { owner?: string; id?: string } {
  return path?.replace("%40", "@").match(/\/photos\/(?<owner>[^/]+)\/(?<id>\d+)(\/|$)/)?.groups ?? {};
}

const linkIn = (post: Element): Element | undefined =>
  [...post.querySelectorAll("a")].find((link) => photoAt(link.pathname).id);

const photoOf = (post: Element): ReturnType<typeof photoAt> =>
  photoAt(post.matches(TILE) ? linkIn(post)?.getAttribute("href") : location.pathname);

const isOwn = (owner: string | undefined, account: SignedIn | null): boolean =>
  !!owner && [account?.id, account?.handle].some((name) => name?.toLowerCase() === owner.toLowerCase());

/** Models refer to each other by path, so the structure stays, and values stay only in models that the server reads. */
function pare(node: unknown, wanted: boolean): unknown {
  if (Array.isArray(node)) return node.map((member) => pare(member, wanted));
  if (typeof node !== "object" || node === null) return wanted ? node : undefined;
  const inside = "_flickrModelRegistry" in node ? MODELS.test(String(node._flickrModelRegistry)) : wanted;
  const fields = Object.entries(node).filter(([name]) => !SECRETS.test(name));
  return Object.fromEntries(fields.map(([name, value]) => [name, pare(value, inside)]));
}

function globals(): SignedIn | null {
  const id = (window as { auth?: { user?: { nsid?: string } } }).auth?.user?.nsid;
  return id ? { id: decodeURIComponent(id) } : null;
}

function signedIn(known: SignedIn | null): SignedIn | null {
  const link = document.querySelector("a.gn-title.you")?.getAttribute("href")?.replace("%40", "@");
  const name = link?.match(/\/photos\/([^/]+)/)?.[1];
  const [id, handle] = name?.includes("@") ? [known?.id ?? name] : [known?.id, name === "me" ? undefined : name];
  return id || handle ? { id, handle } : null;
}

export const flickr: Site = {
  network: "flickr",
  label: "Flickr",
  hosts: ["www.flickr.com", "flickr.com"],
  pictureHosts: ["*.staticflickr.com"],

  globals,
  signedIn,
  profileUrl: ({ id, handle }) => `https://www.flickr.com/photos/${handle ?? id}/`,
  isProfile: ({ pathname }, account) =>
    isOwn(pathname.replace("%40", "@").match(/^\/photos\/([^/]+)(\/page\d+)?\/?$/)?.[1], account),
  nextPage: ".pagination-view a[rel=next]",

  // An answer may be a bare "ok", so the target names the method too. The query also holds the CSRF token.
  forward({ url, body }) {
    if (!/^(api\.|www\.)?flickr\.com$/.test(url.hostname) || !url.pathname.startsWith("/services/rest")) return null;
    const fields = new URLSearchParams(`${url.search}&${body}`);
    const method = fields.get("method")?.replace(/^flickr\./, "") ?? "";
    const named = fields.get("comment_id") ?? fields.get("photo_id") ?? fields.get("user_id") ?? "";
    const shown = photoAt(location.pathname);
    // The list of tagged people does not say whose photo it is.
    const tagged = method === "photos.people.getList" && shown.id === named && isOwn(shown.owner, signedIn(globals()));
    return tagged || READS.test(method) || ACTIONS.test(method) ? { target: `${method} ${named}` } : null;
  },

  embedded: {
    selector: "script.modelExport",
    read(script) {
      try {
        const { legend, main } = JSON.parse(script.textContent?.match(/modelExport:\s*(\{[^\n]*\})/)?.[1] ?? "");
        return [`modelExport: ${JSON.stringify({ legend, main: pare(main, false) })}`];
      } catch {
        // The photos will show as unread.
        return [];
      }
    },
  },

  posts: `${TILE}, ${CAPTION}`,

  ownPost(post, account) {
    const { owner, id } = photoOf(post);
    // A tile that came with the page has no link until the site's scripts add one.
    const signed = post.getAttribute("data-view-signature")?.match(/__id_(\d+)__.*__isOwner_true/)?.[1];
    const own = signed ?? (isOwn(owner, account) ? id : undefined);
    return own ? { id: own, chip: { anchor: post, where: "beforeend" }, tile: post.matches(TILE) } : null;
  },

  textOf(target) {
    const [method, id] = target.split(" ");
    if (method !== "favorites.add") return undefined;
    const post = [...document.querySelectorAll(flickr.posts)].find((candidate) => photoOf(candidate).id === id);
    if (post?.matches(TILE)) return linkIn(post)?.ariaLabel ?? undefined;
    return post && Array.from(post.children, shownText).join("\n");
  },

  // The uploader's fields have no known hooks, so there any text field counts.
  editors: `${COMMENT}, textarea, input[type=text]`,

  composerOf(editor) {
    const buttons = editor.matches(COMMENT) ? ".comment-buttons :is(button, a, input)" : PUBLISH;
    const root = editor.closest(".global-nav, [role=search]") ? null : enclosing(editor, buttons);
    if (!root && buttons === PUBLISH) return null;
    return {
      submits: [...(root?.querySelectorAll<HTMLElement>(buttons) ?? [])],
      meter: { anchor: editor, where: "afterend" },
      photos: buttons === PUBLISH && (editor as HTMLInputElement).value ? 1 : undefined,
    };
  },

  // Flickr also calls it a buddy icon.
  takesProfilePicture: (input) =>
    location.pathname.startsWith("/iconbuilder") ||
    input.matches(":is([class*=avatar], [class*=buddyicon]):not(body) *"),
};
