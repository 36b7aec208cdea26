import { geoMercator, geoPath } from "d3-geo";
import { feature } from "topojson-client";
import atlas from "world-atlas/countries-50m.json?raw";

/** Each country's outline as an SVG path, in a world that is `width` wide. */
export function countries(width: number): string[] {
  const topology: Parameters<typeof feature>[0] = JSON.parse(atlas);
  const projection = geoMercator()
    .scale(width / (2 * Math.PI))
    .translate([width / 2, width / 2])
    .precision(0);
  const path = geoPath(projection).digits(0);
  return Object.entries(topology.objects)
    .filter(([name]) => name === "countries")
    .map(([, object]) => feature(topology, object))
    .flatMap((drawn) => ("features" in drawn ? drawn.features : []))
    .map((country) => path(country) ?? "");
}
