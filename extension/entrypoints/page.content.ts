import { defineContentScript } from "wxt/utils/define-content-script";
import { Session } from "../page/session";
import { Guard } from "../page/uploads/guard";
import { onNews, serveUnrecognised } from "../protocol/send";
import { MATCHES, siteAt } from "../sites";

export default defineContentScript({
  matches: MATCHES,
  runAt: "document_start",
  noScriptStartedPostMessage: true,
  main() {
    const site = siteAt(location.href);
    if (!site) return;
    // On an update, Firefox ends the old script without a word and starts this one among its scores.
    for (const element of document.querySelectorAll("*"))
      if (element.localName.startsWith("primeter-")) element.remove();
    // It starts before the site's scripts, and ends itself on learning that the site is switched off.
    let session = new Session(site);
    new Guard(() => session);
    serveUnrecognised(() => session.unrecognised);
    onNews(({ type }) => {
      if (type !== "changed") return;
      if (session.ended) session = new Session(site);
      else session.reconsider();
    });
  },
});
