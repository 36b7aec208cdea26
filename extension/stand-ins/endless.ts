/** Calls `load` when the page, or a pane in it, has been scrolled to its end. Returns a function that stops that. */
export function onScrolledToEnd(load: () => Promise<unknown>): () => void {
  let loading = false;
  async function scrolled({ target }: Event): Promise<void> {
    const box = target instanceof Element ? target : document.documentElement;
    if (loading || !box.scrollTop || box.scrollHeight - box.clientHeight - box.scrollTop > 5) return;
    loading = true;
    await load();
    loading = false;
  }
  addEventListener("scroll", scrolled, true);
  return () => removeEventListener("scroll", scrolled, true);
}
