import type { JSX } from "preact";
import type { ViewProps } from "../state";

export function ScoreHistory(_: ViewProps): JSX.Element | null {
  return null;
}
