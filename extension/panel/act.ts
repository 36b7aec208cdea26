import type { DataOf, PanelExchange } from "../protocol/messages";

/** Sends a decision, shows its error if it has one, and reloads the panel. */
export type Act = <T extends PanelExchange["type"]>(type: T, data: DataOf<T>) => Promise<void>;
