import type { JSX } from "preact";
import type { ExpansionSuggestion, ProfilePicture } from "../protocol/messages";
import { siteOf } from "../sites";
import type { Act } from "./act";
import { Correction } from "./correction";
import { Answers, Automatic, Steps, Suggested, switchState } from "./expansion";

interface Props {
  picture: ProfilePicture;
  tab: number;
  /** How the switch stands in this tab: see `Visit`. */
  here?: boolean | null;
  act: Act;
}

function Remedy({ picture, suggestion, tab, here, act }: Props & { suggestion: ExpansionSuggestion }): JSX.Element {
  const { account, switch_on, automatic } = picture;
  const { allowed, steps, on_profile } = suggestion;
  const address = siteOf(account.network).expansion?.address;
  if (!address) return <Steps steps={steps} />;
  const found = typeof here === "boolean";
  const settled = (found ? here : switch_on) === allowed;
  return (
    <>
      <p role="status">
        {found ? `Instagram’s switch is ${here ? "on" : "off"}.` : switchState(switch_on)}
        {here === null && " No switch on this page is clearly that one, so Primeter changes nothing here."}
        {allowed && !on_profile && !settled && " Make sure that your profile shows the new picture first."}
      </p>
      {!found && !settled && <Steps steps={steps} />}
      {found && !settled && (
        <button
          type="button"
          class="button primary"
          onClick={() => act("setSwitch", { tab, account: account.id, on: allowed })}
        >
          Turn it {allowed ? "on" : "off"}
        </button>
      )}
      {here === undefined && !settled && (
        <a class="button" href={address} target="_blank" rel="noreferrer">
          Open Instagram’s privacy settings
        </a>
      )}
      <Automatic on={automatic} set={(on) => act("automate", { account, automatic: on })} />
    </>
  );
}

export function ProfilePictureCard(props: Props): JSX.Element | null {
  const { account, suggestion } = props.picture;
  if (!suggestion) return null;
  const answer = (allowed: boolean): void =>
    void props.act("answerExpansion", { account, photo: suggestion.photo, allowed });
  return (
    <section aria-label="Profile picture">
      <h2 class="eyebrow">Profile picture</h2>
      <Suggested suggestion={suggestion} />
      <Correction account={account} suggestion={suggestion} />
      {suggestion.asks ? (
        <Answers suggested={suggestion.allowed} answer={answer} />
      ) : (
        <Remedy {...props} suggestion={suggestion} />
      )}
    </section>
  );
}
