import { oneOf } from "../../core/errors.js";
import type { Wire } from "./wire.js";

/** Every wire, by its name in `--wire-api` and configs/models.yaml. Each loads on first use, so that `--help` stays quick. */
const WIRES = {
  chat: () => import("./chat/index.js"),
  responses: () => import("./responses/index.js"),
  messages: () => import("./messages/index.js"),
} satisfies Record<string, () => Promise<{ wire: Wire }>>;

export const WIRE_NAMES = Object.keys(WIRES) as (keyof typeof WIRES)[];

export async function loadWire(name: string): Promise<Wire> {
  return (await WIRES[oneOf("wire API", name, WIRE_NAMES)]()).wire;
}
