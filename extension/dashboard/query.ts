export type Query = Record<string, string | number | boolean | number[] | undefined>;

/** What is empty or false is left out. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value);
  const pairs = given.flatMap(([name, value]) => [value].flat().map((each) => [name, `${each}`]));
  return `${path}?${new URLSearchParams(pairs)}`;
}
