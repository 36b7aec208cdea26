import type { JSX } from "preact";
import type { Account } from "../../api/records";
import { PhotoReview } from "../../photo/review";
import { Failure } from "../controls/failure";
import { Progress } from "../controls/progress";
import { usePractised } from "./pictures";

export function Eyes({ account }: { account: Account }): JSX.Element {
  const { value, error } = usePractised("eyes", account);
  if (!value) return error ? <Failure error={error} /> : <Progress label="Checking the photo…" />;
  return (
    <PhotoReview {...value} toSettings={<a href="#/settings">Confirm her face</a>}>
      {() => null}
    </PhotoReview>
  );
}
