import type { JSX } from "preact";
import type { ViewProps } from "../state";

export function Backup(_: ViewProps): JSX.Element | null {
  return null;
}
