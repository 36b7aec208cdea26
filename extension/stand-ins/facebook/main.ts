import "./style.css";
import { onScrolledToEnd } from "../endless";
import { lexicalEditor } from "../lexical";
import { control, element } from "../markup";
import { attachments } from "../uploads";
import { draw, graphql } from "./feed";

function compose(): void {
  const editor = lexicalEditor("Hva tenker du på?");
  const attached = attachments();
  editor.onFiles(attached.take);
  async function publish(): Promise<void> {
    draw(await graphql("ComposerStoryCreateMutation", { message: { text: editor.text() } }));
    dialog.remove();
  }
  const form = element(
    "form",
    { method: "POST" },
    element(
      "div",
      { class: "row" },
      element("h2", {}, "Opprett innlegg"),
      control("Lukk", () => dialog.remove()),
    ),
    element("div", {}, editor.element),
    attached.element,
    control("Bilde/video", () => {}),
    control("Publiser", publish),
    element(
      "div",
      { hidden: "" },
      control("Ferdig", () => {}),
    ),
  );
  const dialog = element("div", { role: "dialog" }, form);
  document.body.append(dialog);
}

async function chat(): Promise<void> {
  await Promise.all([graphql("LSPlatformGraphQLLightspeedRequestQuery"), graphql("MWChatSharedPostQuery")]);
  document.body.append(
    element(
      "aside",
      {},
      lexicalEditor("Melding").element,
      control("Send", () => {}),
    ),
  );
}

document.querySelector("nav")?.append(
  control("Hjem", () => graphql("CometNewsFeedPaginationQuery").then(draw)),
  control("Messenger", chat),
);
document.getElementById("start")?.append(control("Skriv et innlegg", compose));
const stopLoading: () => void = onScrolledToEnd(() =>
  graphql("ProfileCometTimelineFeedRefetchQuery").then(draw).then(stopLoading),
);
draw(JSON.parse(document.getElementById("shown")?.textContent ?? "[]"));
