import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A picture that the browser does not offer to save, copy or drag. */
export function Canvas({ picture, label }: { picture?: ImageBitmap; label: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !picture) return;
    Object.assign(canvas.current, { width: picture.width, height: picture.height });
    canvas.current.getContext("2d")?.drawImage(picture, 0, 0);
  }, [picture]);
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={label}
      aria-busy={!picture}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
