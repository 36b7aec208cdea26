const bytes = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
const hex = (buffer: ArrayBuffer): string =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const freshNonce = (): string => hex(crypto.getRandomValues(new Uint8Array(16)).buffer);

export const sha256 = async (text: string): Promise<string> => hex(await crypto.subtle.digest("SHA-256", bytes(text)));

export async function hmac(secret: string, message: string): Promise<string> {
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return hex(await crypto.subtle.sign("HMAC", key, bytes(message)));
}
