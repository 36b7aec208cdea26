import { cookie, enclosing, shownText } from "./dom";
import type { Site } from "./site";

// Operations get renamed, so whole families are forwarded and the server recognises them by shape.
const READS = /^(User|Tweet|Likes|Followers$|AboutAccount|Create(Note)?Tweet$)|Timeline$/;
const PRIVATE = /^dm|D[Mm]|Chat|Conversation|Inbox|Message|Grok|Draft|Bookmark|Notification|Token|Session|Claims/;
const ACTIONS = /^(DeleteTweet|FavoriteTweet|UnfavoriteTweet|CreateRetweet|DeleteRetweet|RemoveFollower)$/;
const POST_LISTS = /^User(Tweets|OriginalsTimeline)$/;

const AVATAR = "UserAvatar-Container-";
const POST = "article[data-testid=tweet]";
// The first is in the modal at /compose/post, the second on the home timeline and under a post.
const SUBMIT = "[data-testid=tweetButton], [data-testid=tweetButtonInline]";

function permalink(post: Element): { author?: string; id?: string } {
  const href = post.querySelector("a[href*='/status/'] > time")?.parentElement?.getAttribute("href");
  return href?.match(/^\/(?<author>\w+)\/status\/(?<id>\d+)/)?.groups ?? {};
}

function signedInHandle(): string | undefined {
  const avatar = document.querySelector(`[data-testid=SideNav_AccountSwitcher_Button] [data-testid^=${AVATAR}]`);
  const link = document.querySelector("a[data-testid=AppTabBar_Profile_Link]");
  return avatar?.getAttribute("data-testid")?.slice(AVATAR.length) ?? link?.getAttribute("href")?.slice(1);
}

export const x: Site = {
  network: "x",
  label: "X",
  hosts: ["x.com"],
  pictureHosts: ["pbs.twimg.com"],
  // A profile picture is listed at 48 pixels, in which a face can be missed.
  enlarged: (link) => link.replace(/(\/profile_images\/.+)_normal\b/, "$1_400x400"),
  clearance: 136,

  globals() {
    const id = (window as { __META_DATA__?: { userId?: string } }).__META_DATA__?.userId;
    return id ? { id } : null;
  },

  forward({ url, body }) {
    if (url.hostname !== "x.com" && url.hostname !== "api.x.com") return null;
    if (/\/(account\/update_profile|blocks\/create)\.json$/.test(url.pathname)) return {};
    const operation = url.pathname.match(/\/graphql\/[^/]+\/(\w+)$/)?.[1];
    if (!operation || PRIVATE.test(operation)) return null;
    if (ACTIONS.test(operation))
      return { target: body.match(/"(?:(?:source_)?tweet|target_user)_id":\s*"(\d+)"/)?.[1] };
    if (POST_LISTS.test(operation)) return { target: operation };
    return READS.test(operation) ? {} : null;
  },

  signedIn(globals) {
    const id = globals?.id ?? cookie("twid")?.match(/u(?:%3D|=)(\d+)/)?.[1];
    const handle = signedInHandle();
    return id || handle ? { id, handle } : null;
  },

  profileUrl: ({ id, handle }) => `https://x.com/${handle ?? `i/user/${id}`}`,
  isProfile: ({ pathname }, { id, handle }) =>
    [`/${handle?.toLowerCase()}`, `/i/user/${id}`].includes(pathname.toLowerCase()),
  // A profile also loads its photos, and an empty list of those looks like a last page.
  listsPosts: (target = "") => POST_LISTS.test(target),

  posts: POST,

  ownPost(post, { handle }) {
    const { author, id } = permalink(post);
    const reposter = post.querySelector("[data-testid=socialContext]")?.closest("a")?.getAttribute("href")?.slice(1);
    if (!id || !handle || ![author, reposter].some((name) => name?.toLowerCase() === handle.toLowerCase())) return null;
    const actions = post.querySelector("[role=group]:has([data-testid=reply])");
    return { id, chip: actions ? { anchor: actions, where: "beforebegin" } : { anchor: post, where: "afterend" } };
  },

  textOf(id) {
    const post = [...document.querySelectorAll(POST)].find((candidate) => permalink(candidate).id === id);
    const text = post?.querySelector("[data-testid=tweetText]");
    return text ? shownText(text) : undefined;
  },

  // Wrappers share the prefix, and a thread numbers its editors.
  editors: "[data-testid^=tweetTextarea_][contenteditable=true]",

  composerOf(editor) {
    const root = enclosing(editor, SUBMIT);
    return {
      submits: [...(root?.querySelectorAll<HTMLElement>(SUBMIT) ?? [])],
      meter: { anchor: editor.closest("[data-testid$=_label]") ?? editor, where: "afterend" },
      photos: root?.querySelectorAll("[data-testid=attachments] :is(img, video)").length,
    };
  },

  // The form also has an input for the banner. This one shares a box with the avatar, and with no other input.
  takesProfilePicture: (input) =>
    /^\/(settings\/profile|i\/flow\/setup_profile)\/?$/.test(location.pathname) &&
    enclosing(input, `[data-testid^=${AVATAR}]`)?.querySelectorAll("input[type=file]").length === 1,
};
