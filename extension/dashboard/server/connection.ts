import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { authorization } from "./session";

export type Reach = "up" | "down" | "signed_out";

export class Connection {
  constructor(private readonly onReach: (reach: Reach) => void) {}

  /** Throws an error whose message is a sentence for the person. */
  async call<T = void>(method: "GET" | "POST" | "PUT" | "DELETE", path: string, body?: object): Promise<T> {
    const response = await fetch(`/api/${path}`, {
      method,
      headers: { Authorization: authorization(), "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    }).catch(() => null);
    if (!response) this.onReach("down");
    return this.answer(response?.status ?? 0, (await response?.text()) ?? "");
  }

  /** A file for the server's answer, whatever its type. Throws as `call` does. */
  async send(path: string, file: Blob, more: Record<string, string> = {}): Promise<Blob> {
    const headers = { Authorization: authorization(), "Content-Type": "application/octet-stream", ...more };
    const response = await fetch(`/api/${path}`, { method: "POST", headers, body: file }).catch(() => null);
    return response?.ok ? response.blob() : this.answer(response?.status ?? 0, (await response?.text()) ?? "");
  }

  /** Null where there is none, or it cannot be had. */
  async picture(path: string): Promise<Blob | null> {
    const response = await fetch(`/api/${path}`, { headers: { Authorization: authorization() } }).catch(() => null);
    return response?.ok ? response.blob() : null;
  }

  /** Only XMLHttpRequest tells how much has been sent. */
  async upload(path: string, file: Blob, onSent: (bytes: number) => void): Promise<void> {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/${path}`);
    request.setRequestHeader("Authorization", authorization());
    request.upload.onprogress = ({ loaded }) => onSent(loaded);
    await new Promise((resolve) => {
      request.onloadend = resolve;
      request.send(file);
    });
    this.answer(request.status, request.responseText);
  }

  private answer<T>(status: number, text: string): T {
    if (!status) throw new Error("That did not reach Primeter. Try again.");
    this.onReach(status === 401 ? "signed_out" : "up");
    const body = JSON.parse(text || "null");
    if (status >= 300) throw new Error(body.error);
    return body;
  }
}

export const Connected = createContext(new Connection(() => {}));

export const useConnection = (): Connection => useContext(Connected);
