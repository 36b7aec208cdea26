// Facebook's markup gives no post's id, so a post on screen is looked up among the stories that its responses held.

const MAX_STORIES = 3000;

interface Part {
  id?: unknown;
  post_id?: string;
  permalink_url?: string;
  actors?: { id?: string; url?: string }[];
  message?: { text?: unknown };
  feedback?: { id?: string };
  attached_story?: { id?: string };
  attachments?: { media?: { id?: string } }[];
}

interface Story {
  postId?: string;
  author?: { id?: string; url?: string };
  text?: string;
  feedback?: string;
  shares?: string;
  link?: string;
  medium?: string;
}

const letters = (text = ""): string => text.replace(/[^\p{L}\p{N}]/gu, "");

export class Stories {
  readonly #stories = new Map<string, Story>();

  remember(body: string): void {
    for (const line of body.replace(/^for \(;;\);/, "").split("\n")) {
      try {
        JSON.parse(line, (_, value) => {
          this.#note(value);
          return value;
        });
      } catch {
        // Its posts will show as unread.
      }
    }
    for (const id of [...this.#stories.keys()].slice(0, -MAX_STORIES)) this.#stories.delete(id);
  }

  /** The address of an author's profile, which has either their id or their handle. */
  profileOf(author: string): string | undefined {
    return this.#by(author).find((story) => story.author?.url)?.author?.url;
  }

  /** By a link if one tells, since dates link to nothing until hovered; else by the words, which may be folded. */
  idOf(author: string, links: string[], shown: string): string | undefined {
    const own = this.#by(author).filter(({ postId }) => postId);
    const named = new Set(links.flatMap((link) => link.split("__cft__")[0]?.split(/\W/) ?? []));
    const opening = letters(shown);
    const words = ({ text, shares }: Story): string => letters(text ?? this.#stories.get(shares ?? "")?.text);
    const tests = [
      ({ postId, link }: Story) => named.has(postId ?? "?") || named.has(link ?? "?"),
      (story: Story) => opening && words(story) === opening,
      (story: Story) => opening && words(story).startsWith(opening),
      ({ medium }: Story) => named.has(medium ?? "?"),
    ];
    // Between look-alikes it does not guess: their audiences may differ.
    return tests.map((test) => own.filter(test)).find((found) => found.length === 1)?.[0]?.postId;
  }

  textOf(feedback: string): string | undefined {
    return [...this.#stories.values()].find((story) => story.feedback === feedback)?.text;
  }

  #by(author: string): Story[] {
    return [...this.#stories.values()].filter((story) => story.author?.id === author);
  }

  /** Objects with one id are parts of one story. */
  #note(part: Part | null): void {
    if (typeof part?.id !== "string" || !(part.post_id || part.actors || part.message)) return;
    const known = this.#stories.get(part.id);
    const text = part.message?.text;
    this.#stories.set(part.id, {
      postId: part.post_id ?? known?.postId,
      author: part.actors?.[0]
        ? { id: part.actors[0].id, url: part.actors[0].url ?? known?.author?.url }
        : known?.author,
      text: typeof text === "string" ? text : known?.text,
      feedback: part.feedback?.id ?? known?.feedback,
      shares: part.attached_story?.id ?? known?.shares,
      link: part.permalink_url?.match(/pfbid\w+/)?.[0] ?? known?.link,
      medium: part.attachments?.[0]?.media?.id ?? known?.medium,
    });
  }
}
