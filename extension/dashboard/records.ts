import type { components } from "../api/schema.generated";

type Schemas = components["schemas"];

export type Dimension = Schemas["Dimension"];
export type FactGroup = Schemas["FactGroup"];
export type Hit = Schemas["Hit"];
export type Hits = Schemas["Hits"];
export type Knowable = Schemas["Knowable"];
export type KnownFact = Schemas["KnownFact"];
export type Landmarks = Schemas["Landmarks"];
export type Locality = Schemas["Locality"];
export type Quoted = Schemas["Quoted"];
export type SiteHealth = Schemas["SiteHealth"];
export type Spot = Schemas["Spot"];
export type Town = Schemas["Town"];
export type Whereabouts = Schemas["Whereabouts"];
