/** @jsxImportSource react */
import type { JSX } from "react";
import { graphql, type Post } from "./backend";

export function Timeline({ posts, changed }: { posts: Post[]; changed(): void }): JSX.Element {
  return (
    <section>
      {posts.map(({ id, handle, text, reposter }, index) => (
        // Cells are reused for other posts, as in a virtualised list.
        <div data-testid="cellInnerDiv" key={index}>
          <article data-testid="tweet">
            <div className="avatar" data-testid={`UserAvatar-Container-${handle}`} />
            <div>
              {reposter && (
                <a href={`/${reposter}`}>
                  <span data-testid="socialContext">You reposted</span>
                </a>
              )}
              <div data-testid="User-Name">
                <b>@{handle}</b>{" "}
                <a href={`/${handle}/status/${id}`}>
                  <time dateTime="2026-03-01T10:00:00.000Z">Mar 1</time>
                </a>
              </div>
              <div data-testid="tweetText">{text}</div>
              {/* biome-ignore lint/a11y/useSemanticElements: this is X's markup */}
              <div role="group">
                <button type="button" data-testid="reply">
                  Reply
                </button>
                <button type="button" data-testid="like" onClick={() => graphql("FavoriteTweet", { tweet_id: id })}>
                  Like
                </button>
                <button type="button" onClick={() => graphql("DeleteTweet", { tweet_id: id }).then(changed)}>
                  Delete
                </button>
              </div>
            </div>
          </article>
        </div>
      ))}
    </section>
  );
}
