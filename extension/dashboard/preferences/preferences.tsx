import type { JSX } from "preact";
import type { ViewProps } from "../state";

export function Preferences(_: ViewProps): JSX.Element | null {
  return null;
}
