export interface Post {
  id: string;
  code: string;
  handle: string;
  text: string;
}

/** The page draws from `shown`, so a test can change the shape of the real data and still have posts on screen. */
export async function call(path: string, fields: Record<string, string> = {}): Promise<Post[]> {
  const response = await fetch(path, { method: "POST", body: new URLSearchParams(fields) });
  return JSON.parse((await response.text()).replace("for (;;);", "")).shown;
}

export const graphql = (operation: string, variables: object = {}): Promise<Post[]> =>
  call("/graphql/query", { fb_api_req_friendly_name: operation, variables: JSON.stringify(variables) });
