import type { JSX } from "preact";
import type { ViewProps } from "../state";

export function Plan(_: ViewProps): JSX.Element | null {
  return null;
}
