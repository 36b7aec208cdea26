const KEY = "token";

/** Read afresh for each request, so that a new link opened in another tab revives this one. */
export const authorization = (): string => `Bearer ${localStorage.getItem(KEY) ?? ""}`;

export const hasLink = (): boolean => location.hash.startsWith("#link=");

/** Swaps the single-use link in the address for a token. False if the server turned it down. */
export async function redeemLink(): Promise<boolean> {
  const [secret, view] = location.hash.slice("#link=".length).split("/");
  history.replaceState(null, "", view ? `/#/${view}` : "/");
  const response = await fetch("/api/sessions", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ secret }),
  }).catch(() => null);
  if (!response?.ok) return false;
  localStorage.setItem(KEY, (await response.json()).token);
  return true;
}
