import { defineConfig } from "wxt";
import { MATCHES, SITES } from "./sites";

const SERVER = "http://127.0.0.1";
const PICTURES = [...new Set(SITES.flatMap((site) => site.pictureHosts))].map((host) => `https://${host}`);

export default defineConfig({
  imports: false,
  // Older targets would compile light-dark() into rules that cannot follow the site's scheme.
  vite: () => ({ build: { cssTarget: ["chrome123", "firefox140"], modulePreload: false } }),
  manifest: ({ browser }) => ({
    name: "Primeter",
    description: "Shows what your social accounts give away, and warns before the next leak is posted.",
    permissions: ["storage"],
    host_permissions: [SERVER, ...PICTURES].map((origin) => `${origin}/*`),
    web_accessible_resources: [{ resources: ["frame.html"], matches: MATCHES }],
    // Firefox's default policy would upgrade the loopback address to https.
    content_security_policy: {
      extension_pages: `default-src 'self'; img-src 'self' data: blob:; connect-src ${SERVER}:* ${PICTURES.join(" ")}`,
    },
    ...(browser === "firefox"
      ? {
          browser_specific_settings: {
            gecko: {
              id: "extension@primeter",
              strict_min_version: "140.0",
              // Mozilla counts whatever leaves the browser, even for a program on the same computer.
              data_collection_permissions: { required: ["websiteContent", "personallyIdentifyingInfo"] },
            },
          },
        }
      : { minimum_chrome_version: "123" }),
  }),
});
