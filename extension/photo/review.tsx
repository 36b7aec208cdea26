import "./photo.css";
import type { ComponentChildren, JSX } from "preact";
import type { PhotoCheck } from "../api/records";
import { Gaps } from "../panel/gaps";
import { Links, Unmasking } from "../panel/linkage";
import { ScoreRing } from "../ui/score";
import { Sentence } from "../ui/sentence";
import { headlineOf, toneOf } from "../ui/tone";
import type { Copy } from "./copy";
import type { Examined, Photos } from "./photos";
import { RebuiltFace } from "./rebuilt";
import { regionsOf } from "./regions";
import { Revealed } from "./revealed";
import { Workbench } from "./workbench";

interface Props {
  photos: Photos;
  /** With neither a check nor an error, it is still being checked. */
  examined: Examined;
  /** The way to where the person confirms their face. */
  toSettings: JSX.Element;
  /** The way to mark the accounts that it ties as openly connected. */
  toConnect?: ComponentChildren;
  /** What can be done next. `copy` is absent where there can be none. */
  children(copy?: Copy): ComponentChildren;
}

/** A file whose picture cannot be read may still warn, by its metadata. */
const isJudged = ({ width, verdict }: PhotoCheck): boolean => width > 0 || verdict.status === "warn";

function Headline({ file, check, error }: Examined): JSX.Element {
  const verdict = check && isJudged(check) ? check.verdict : undefined;
  const tone = verdict ? toneOf(verdict) : "unknown";
  const waiting = !check && !error;
  const what = check?.video || file.type.startsWith("video/") ? "video" : "photo";
  const blank = waiting ? `Still checking this ${what}…` : `This ${what} was not checked`;
  const why = error ?? check?.verdict.unchecked[0]?.why ?? "";
  return (
    <div class="hero" data-tone={tone} aria-live="polite">
      <ScoreRing score={verdict?.score ?? null} tone={tone} size={56} />
      <div>
        <h2>{verdict ? headlineOf(verdict) : blank}</h2>
        <p>{verdict?.summary ?? <Sentence text={waiting ? "Nothing is known about it yet." : why} />}</p>
      </div>
    </div>
  );
}

/** What one photo gives away, and its safer copy. It names other accounts, so no site's page may hold it. */
export function PhotoReview({ photos, examined, toSettings, toConnect, children }: Props): JSX.Element {
  const { file, check } = examined;
  const whole = (bench?: JSX.Element, copy?: Copy): JSX.Element => (
    <>
      <div class="photo-review">
        <Headline {...examined} />
        {check && isJudged(check) && (
          <>
            <Unmasking rise={check.verdict.unmasks} />
            <Links tone={toneOf(check.verdict)} sentences={[...check.matches, ...check.verdict.links]} />
            {toConnect}
            {check.rebuildable && <RebuiltFace photos={photos} file={file} />}
            {check.face_unconfirmed && (
              <p class="callout" data-tone="unknown">
                <strong>Is this you?</strong> Once Primeter knows your face, it can tell you from others and show what
                your eyes alone give away. {toSettings}
              </p>
            )}
            <Gaps unchecked={check.verdict.unchecked} />
            {bench ?? <Revealed check={check} regions={[]} />}
          </>
        )}
      </div>
      {children(copy)}
    </>
  );
  // A new check can mark other regions.
  return check?.width ? (
    <Workbench key={JSON.stringify([check.remedies, regionsOf(check)])} photos={photos} file={file} check={check}>
      {whole}
    </Workbench>
  ) : (
    whole()
  );
}
