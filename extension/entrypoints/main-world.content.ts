import { defineContentScript } from "wxt/utils/define-content-script";
import { announceResponse, serveGlobals, servePastes } from "../page/bridge";
import { watchTraffic } from "../page/traffic";
import { serveUploads } from "../page/uploads/main-world";
import { MATCHES, siteAt } from "../sites";

export default defineContentScript({
  matches: MATCHES,
  runAt: "document_start",
  world: "MAIN",
  main() {
    const site = siteAt(location.href);
    if (!site) return;
    watchTraffic(site, announceResponse);
    serveGlobals(() => site.globals?.() ?? null);
    servePastes();
    serveUploads();
  },
});
