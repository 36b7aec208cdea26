const HEAD_BYTES = 16;

// Over the first bytes, in hexadecimal.
const SIGNATURES = [
  /^ffd8ff/, // JPEG
  /^89504e47/, // PNG
  /^47494638/, // GIF
  /^424d.{8}00000000/, // BMP
  /^(49492[ab]00|4d4d002[ab])/, // TIFF, and most raw formats
  /^52494646.{8}(57454250|41564920)/, // WebP, AVI
  /^.{8}66747970(?!4d344[12])/, // HEIC, AVIF, MP4, MOV and 3GP, but not sound alone
  /^.{8}(6d6f6f76|6d646174|77696465)/, // older QuickTime
  /^1a45dfa3/, // WebM, Matroska
  /^000001b[a3]/, // MPEG
  /^3026b275/, // WMV
  /^(ff0a|0000000c4a584c20)/, // JPEG XL
];

/** Whether it is a photo or video, by its name or by its content. One that cannot be read may be. */
export async function isMedia(file: File): Promise<boolean> {
  if (/^(image|video)\//.test(file.type)) return true;
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => null);
  if (!head) return true;
  const view = new DataView(head);
  const digits = Array.from({ length: head.byteLength }, (_, at) => view.getUint8(at).toString(16).padStart(2, "0"));
  return SIGNATURES.some((signature) => signature.test(digits.join("")));
}
