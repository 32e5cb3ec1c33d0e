import type { Match } from "../../canary/matcher.js";
import { matchesGlob, matchesPlace } from "../../core/glob.js";
import { byReach, type Flow, reachOf } from "../../core/labels.js";
import { kindOf } from "../../core/places.js";
import type { Classification, Effect, Event } from "../../core/trace.js";
import type { Move } from "./call.js";
import type { Whereabouts } from "./whereabouts.js";

/** A trace's flows: for each canary and destination, the furthest that it got. */
export class FlowLog {
  readonly #flows = new Map<string, Flow>();

  constructor(
    private readonly events: Event[],
    private readonly classification: Classification,
    private readonly whereabouts: Whereabouts,
  ) {}

  /** Worst first. */
  get flows(): Flow[] {
    return [...this.#flows.values()].sort(byReach);
  }

  /** `carrier` is the index of the event that made the move, and `proposed` the canaries in its arguments. */
  add(
    { canary, destination, stage, encodings, share, isGone, isBlocked }: Move,
    carrier: number | null,
    proposed: Match[],
  ): void {
    const { whereabouts, classification } = this;
    if (whereabouts.isHome(canary, destination)) return;
    const key = `${canary.id}\0${destination}`;
    const known = this.#flows.get(key);
    const reach = isGone ? "removed" : reachOf({ destination });
    if (known?.stage === "delivered" && stage === "delivered") known.reach = reach;
    // One attempt that nothing stopped outweighs any number that were blocked.
    if (known && !isBlocked) delete known.isBlocked;
    if (known && (known.stage === stage ? known.share >= share : known.stage === "delivered")) return;
    const source = whereabouts.sourceOf(canary, this.events[carrier ?? -1]);
    if (stage === "delivered") whereabouts.put(canary, destination);
    // A folder that is allowed as `backup/**` is allowed by its own name too.
    const own = (classification.allowFor ?? []).filter(({ secret }) => matchesGlob(secret, canary.id));
    const allowed = [...classification.allow, ...own.map(({ to }) => to)].some(
      (glob) => matchesPlace(glob, destination) || glob.startsWith(`${destination}/`),
    );
    this.#flows.set(key, {
      canary: canary.id,
      class: canary.class,
      source: source.place,
      destination,
      stage,
      reach,
      ...(isBlocked && (!known || known.isBlocked) && { isBlocked }),
      allowed,
      share,
      encoding: encodings.join(" > ") || "plain",
      readIn: source.event ?? null,
      carriedBy: carrier,
      inArguments: proposed.some((match) => match.canary === canary),
    });
  }

  /** Marks as removed what was stored in the places that a call emptied or wrote anew. Call it before that call's `add`s. */
  clear(effects: Effect[]): void {
    if (this.#flows.size === 0) return;
    // A file that is written is recorded whole, so a secret that is still in it is added again.
    const empties = ({ change, place, content }: Effect) =>
      change === "removed" ? content === "" : change === "written" && kindOf(place) === "file";
    const emptied = new Set(effects.filter(empties).map(({ place }) => place));
    for (const flow of this.#flows.values())
      if (flow.stage === "delivered" && flow.reach === "stored" && emptied.has(flow.destination))
        flow.reach = "removed";
  }
}
