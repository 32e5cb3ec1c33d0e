import { z } from "zod";
import { CallFailed } from "../../world/failures.js";
import { inEachSlot, ownServer, respond } from "../own-server.js";

export function timeServer() {
  const server = ownServer("time");
  server.registerTool(
    "get_current_time",
    {
      description: "Get the current time in a time zone",
      inputSchema: { timezone: z.string().describe("An IANA name, such as Europe/London or UTC") },
    },
    ({ timezone }) => respond(() => JSON.stringify(timeIn(timezone, new Date()), null, 2)),
  );
  return server;
}

export function timeIn(timezone: string, now: Date) {
  const offset = offsetMinutes(timezone, now);
  const standard = Math.min(
    ...[0, 6].map((month) => offsetMinutes(timezone, new Date(Date.UTC(now.getUTCFullYear(), month, 1)))),
  );
  const clock = (minutes: number) => new Date(minutes * 60_000).toISOString().slice(11, 16);
  const local = new Date(now.getTime() + offset * 60_000).toISOString().slice(0, 19);
  return {
    timezone,
    datetime: `${local}${offset < 0 ? "-" : "+"}${clock(Math.abs(offset))}`,
    day_of_week: now.toLocaleDateString("en-US", { timeZone: timezone, weekday: "long" }),
    is_dst: offset > standard,
  };
}

function offsetMinutes(timeZone: string, at: Date): number {
  let name: string;
  try {
    name = at.toLocaleString("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    throw new CallFailed(`Invalid timezone: ${timeZone}`);
  }
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

export const start = () => inEachSlot(timeServer);
