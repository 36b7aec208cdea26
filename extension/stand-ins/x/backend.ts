export interface Post {
  id: string;
  handle: string;
  text: string;
  reposter?: string;
}

declare global {
  interface Window {
    /** Set by /boot.js, beside X's own `__META_DATA__`. */
    standIn: { handle: string; dark: boolean };
  }
}

/** The page draws from `shown`, so a test can change the shape of the real data and still have posts on screen. */
export function graphql(operation: string, variables?: object): Promise<{ shown?: Post[] }> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(variables ? "POST" : "GET", `/i/api/graphql/q1/${operation}`);
    request.onload = () => resolve(JSON.parse(request.responseText));
    request.send(variables && JSON.stringify({ variables }));
  });
}
