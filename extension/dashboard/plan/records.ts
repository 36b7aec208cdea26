import type { components } from "../../api/schema.generated";

type Schemas = components["schemas"];

export type CleanUpPlan = Schemas["CleanUpPlan"];
export type DoneStep = Schemas["DoneStep"];
export type PastScore = Schemas["PastScore"];
export type PlanStep = Schemas["PlanStep"];
export type PlanTask = Schemas["PlanTask"];
export type ReportForm = Schemas["ReportForm"];
export type ScoreOverTime = Schemas["ScoreOverTime"];
export type Ticked = Schemas["Ticked"];
