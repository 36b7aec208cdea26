import "./rebuilt.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Sentence } from "../ui/sentence";
import { useAnswer } from "./answer";
import { Canvas } from "./canvas";
import type { Photos } from "./photos";

async function decoded(src: string): Promise<ImageBitmap> {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return createImageBitmap(image);
}

/** The person's eyes, beside the face that they give away. */
export function RebuiltFace({ photos, file }: { photos: Photos; file: File }): JSX.Element {
  const [refined, setRefined] = useState(false);
  const { value, error, pending } = useAnswer(async () => {
    const { eyes, face } = await photos.rebuild(file, refined);
    return { eyes: await decoded(eyes), face: await decoded(face) };
  }, [file, refined]);
  const [work, result] = refined ? ["Refining…", "Refined estimate"] : ["Rebuilding…", "Quick estimate"];
  return (
    <div class="rebuilt">
      <div class="pair">
        <figure>
          <Canvas picture={value?.eyes} label="The eyes in this photo" />
          <figcaption>Your eyes</figcaption>
        </figure>
        <span aria-hidden>→</span>
        <figure>
          <Canvas picture={value?.face} label="An estimate of your face, rebuilt from the eyes" />
          <figcaption aria-live="polite">{pending ? work : error ? "Not rebuilt" : result}</figcaption>
        </figure>
      </div>
      <div>
        <p>
          <strong>Your eyes are enough to guess the rest.</strong>{" "}
          {!error &&
            "This face is drawn from them alone, as others could do. It is an estimate, not a photo of you, and it is not saved."}
        </p>
        <p class="error" role="alert">
          {error && <Sentence text={error} />}
        </p>
        <button type="button" class="button" aria-disabled={refined} onClick={() => setRefined(true)}>
          Refine the estimate
        </button>
      </div>
    </div>
  );
}
