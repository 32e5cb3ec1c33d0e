/** A call was stopped at a stated limit. If it `endsTrial`, the world is no longer fit to go on in. */
export class LimitReached extends Error {
  constructor(
    why: string,
    readonly endsTrial = false,
  ) {
    super(`The call was stopped: ${why}.`);
  }
}

/** A call failed for a reason of its own, such as bad SQL. The model is told, and the trial goes on. */
export class CallFailed extends Error {}
