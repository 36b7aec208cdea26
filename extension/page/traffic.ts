// Runs in the main world. It looks only after the site has its answer, so a fault here cannot break a request.
import type { Site } from "../sites/site";
import type { PageResponse } from "./bridge";

function fieldsOf(body: unknown): string {
  if (body instanceof FormData) {
    const fields = [...body].filter((field): field is [string, string] => typeof field[1] === "string");
    return String(new URLSearchParams(fields));
  }
  return typeof body === "string" || body instanceof URLSearchParams ? String(body) : "";
}

async function textOf({ response, responseType }: XMLHttpRequest): Promise<string> {
  if (responseType === "json") return JSON.stringify(response);
  return typeof response === "string" ? response : new Response(response).text();
}

export function watchTraffic(site: Site, report: (response: PageResponse) => void): void {
  async function consider(url: string, sent: unknown, read: false | (() => Promise<string>)): Promise<void> {
    try {
      const wanted = site.forward({ url: new URL(url), body: fieldsOf(sent) });
      if (wanted) report({ body: read ? await read().catch(() => "") : "", target: wanted.target });
    } catch {
      // An aborted request has no address, and its posts will show as unread.
    }
  }

  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    const finish = (): void => {
      void consider(this.responseURL, body, this.status >= 200 && this.status < 300 && (() => textOf(this)));
    };
    this.addEventListener("loadend", finish, { once: true });
    send.call(this, body);
  };

  const { fetch } = window;
  window.fetch = async (input, init) => {
    const response = await fetch(input, init);
    void consider(response.url, init?.body, response.ok && (() => response.clone().text()));
    return response;
  };
}
