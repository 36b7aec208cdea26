import type { JSX } from "preact";
import type { ViewProps } from "../state";

export function ProfilePictures(_: ViewProps): JSX.Element | null {
  return null;
}
