import type { JSX } from "preact";
import { ScoreHistory } from "../plan/history";
import type { ViewProps } from "../state";

export function Overview(props: ViewProps): JSX.Element {
  return <ScoreHistory {...props} />;
}
