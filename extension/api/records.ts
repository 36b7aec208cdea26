import type { components } from "./schema.generated";

type Schemas = components["schemas"];

export type Audience = Schemas["Audience"];
export type Finding = Schemas["Finding"];
export type Identity = Schemas["Identity"];
export type Leak = Schemas["Leak"];
export type Network = Schemas["Network"];
export type Standing = Schemas["Standing"];
export type Unchecked = Schemas["Unchecked"];
export type Verdict = Schemas["Verdict"];
