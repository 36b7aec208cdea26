import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Box, PhotoCheck, Remedy } from "../api/records";
import { useAnswer } from "./answer";
import { type Copy, Grade, SaferCopy, useCopy } from "./copy";
import type { Photos } from "./photos";
import { Picture } from "./picture";
import { covering, coverOf, fitted, type Region, regionsOf } from "./regions";
import { Revealed } from "./revealed";

interface Props {
  photos: Photos;
  file: File;
  check: PhotoCheck;
  children(bench: JSX.Element, copy: Copy): ComponentChildren;
}

/** The photo beside its safer copy, and the choices that make the copy. */
export function Workbench({ photos, file, check, children }: Props): JSX.Element {
  const { remedies, width, height, video } = check;
  const [remedy, setRemedy] = useState(remedies[0]);
  const [regions, setRegions] = useState(() => covering(regionsOf(check), remedy?.cover ?? []));
  const [keepCredit, setKeepCredit] = useState(true);
  const [bench, added, group] = [useRef<HTMLDivElement>(null), useRef(false), useId()];

  const preview = useAnswer(() => photos.preview(file), [file]);
  const cover = coverOf(regions);
  const copy = useCopy(photos, file, remedy || cover.length ? { cover, crop: remedy?.crop, keepCredit } : null, video);

  const change = (place: number, changed: Partial<Region>): void =>
    setRegions(regions.map((region, at) => (at === place ? { ...region, ...changed } : region)));
  const editing = {
    toggle: (place: number) => change(place, { covered: !regions[place]?.covered }),
    move: (place: number, box: Box) => change(place, { box }),
    draw: (box: Box) => setRegions([...regions, { box, reasons: "", covered: true }]),
  };
  const add = (): void => {
    added.current = true;
    editing.draw(fitted([0.375 * width, 0.375 * height, width / 4, height / 4], check));
  };
  useLayoutEffect(() => {
    if (added.current) [...(bench.current?.querySelectorAll<HTMLElement>(".numbers input") ?? [])].at(-1)?.focus();
    added.current = false;
  });
  const choose = (chosen: Remedy): void => {
    setRemedy(chosen);
    setRegions(covering(regions, chosen.cover ?? []));
  };
  // Once a region is switched by hand, no remedy's name describes the copy.
  const asOffered = coverOf(covering(regions, remedy?.cover ?? [])).join() === cover.join();

  const parts = (
    <div class="workbench" ref={bench}>
      <section aria-label="Original">
        <div class="caption">
          <h3>Original</h3>
          <Grade check={check} />
        </div>
        <Picture
          check={check}
          picture={preview.value}
          label={`${file.name}, with ${regions.length} marked ${regions.length === 1 ? "part" : "parts"}`}
          regions={regions}
          crop={remedy?.crop}
          editing={video ? undefined : editing}
        />
        <Revealed check={check} regions={regions} editing={video ? undefined : editing} />
        {!video && (
          <p class="muted">
            To cover more, drag across the picture or{" "}
            <button type="button" class="link" onClick={add}>
              mark a part
            </button>
            .
          </p>
        )}
      </section>
      {(remedy || !video) && <SaferCopy copy={copy} original={check} preview={preview.value} />}
      {(remedy || cover.length > 0) && (
        <div class="fixes">
          {remedy && (
            <div role="radiogroup" aria-label="How to make it safer">
              {remedies.map((each, place) => (
                <label key={each.kind}>
                  <input
                    type="radio"
                    name={group}
                    checked={each.kind === remedy.kind && asOffered}
                    onChange={() => choose(each)}
                  />
                  <span>
                    {each.label} {!place && remedies.length > 1 && <small>recommended</small>}
                  </span>
                </label>
              ))}
            </div>
          )}
          <label class="muted">
            <input type="checkbox" checked={keepCredit} onChange={() => setKeepCredit(!keepCredit)} />
            Keep the photographer’s credit and copyright. Other hidden details are always removed.
          </label>
        </div>
      )}
    </div>
  );
  return <>{children(parts, copy)}</>;
}
