import type { components } from "./schema.generated";

type Schemas = components["schemas"];

export type Account = Schemas["Account"];
export type Audience = Schemas["Audience"];
export type Conclusion = Schemas["Conclusion"];
export type Finding = Schemas["Finding"];
export type Friend = Schemas["Friend"];
export type Health = Schemas["Health"];
export type Identity = Schemas["Identity"];
export type ImportReport = Schemas["ImportReport"];
export type Invitation = Schemas["Invitation"];
export type Job = Schemas["Job"];
export type Leak = Schemas["Leak"];
export type ModelState = Schemas["ModelState"];
export type Network = Schemas["Network"];
export type PairedClient = Schemas["PairedClient"];
export type Placement = Schemas["Placement"];
export type Profiling = Schemas["Profiling"];
export type Receipt = Schemas["Receipt"];
export type Rewrite = Schemas["Rewrite"];
export type Standing = Schemas["Standing"];
export type Tier = Schemas["Tier"];
export type Unchecked = Schemas["Unchecked"];
export type Verdict = Schemas["Verdict"];
