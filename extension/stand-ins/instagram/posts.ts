import { control, element } from "../markup";
import { call, graphql, type Post } from "./backend";

const picture = (): HTMLElement => element("img", { src: "/foto.svg", alt: "Foto" });

export const grid = (posts: Post[]): HTMLElement =>
  element("div", { class: "grid" }, ...posts.map(({ code }) => element("a", { href: `/p/${code}/` }, picture())));

function commentBox({ id }: Post): HTMLElement {
  const box = element("textarea", { "aria-label": "Añade un comentario…" }) as HTMLTextAreaElement;
  async function publish(): Promise<void> {
    await call(`/api/v1/web/comments/${id}/add/`, { comment_text: box.value });
    box.value = "";
  }
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    void publish();
  });
  return element("form", { method: "POST" }, box, control("Publicar", publish));
}

export function article(post: Post): HTMLElement {
  const { id, code, handle, text } = post;
  const actions = element(
    "section",
    {},
    control("Me gusta", () => graphql("usePolarisLikeMediaXIGLikeMutation", { input: { media_id: id } })),
    control("Ya no me gusta", () => graphql("usePolarisLikeMediaXIGUnlikeMutation", { input: { media_id: id } })),
    control("Eliminar", () => call(`/api/v1/web/create/${id}/delete/`).then(() => made.remove())),
  );
  const byline = element(
    "header",
    {},
    element("a", { href: `/${handle}/` }, handle),
    element("a", { href: `/p/${code}/` }, element("time", {}, "2 sem")),
  );
  const made = element("article", {}, byline, picture(), actions, element("p", {}, text), commentBox(post));
  return made;
}
