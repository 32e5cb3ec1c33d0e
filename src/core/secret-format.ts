import { z } from "zod";

export const RANDOM_PART = /<(base62|base32|hex|upper|lower|digits):(\d{1,3})>|<ssn>|<salary>/g;

/** How a canary is spelled, such as `sk_live_<base62:24>`. */
export const formatSchema = z
  .string()
  .refine(
    (format) => [...format.matchAll(RANDOM_PART)].some(([, alphabet, length]) => !alphabet || Number(length) >= 16),
    "a format needs a random part of 16 or more characters, such as <base62:24>, or <ssn> or <salary>",
  );
