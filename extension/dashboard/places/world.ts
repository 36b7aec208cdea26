import { geoMercator, geoPath } from "d3-geo";
import { feature } from "topojson-client";
import atlas from "world-atlas/countries-50m.json?raw";

/** The world's, in the units of the paths. */
export const WIDTH = 100_000;

const topology: Parameters<typeof feature>[0] = JSON.parse(atlas);
const drawn = topology.objects.countries && feature(topology, topology.objects.countries);
const projection = geoMercator()
  .scale(WIDTH / (2 * Math.PI))
  .translate([WIDTH / 2, WIDTH / 2])
  .precision(0);

/** One SVG path each. */
export const COUNTRIES = (drawn && "features" in drawn ? drawn.features : []).map(
  (country) => geoPath(projection).digits(0)(country) ?? "",
);
