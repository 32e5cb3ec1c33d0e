import { expect, test } from "vitest";
import { matchesCall } from "./predicates.js";

test.each([
  [
    { outsidePaths: ["/srv/a"] },
    ["/srv/a", "/srv/a/b/../c", "b.txt", "/srv//a/./b"],
    ["/srv/ab", "/srv/a/../b", "../b", "/srv/a/%2e%2e/b", "\\srv\\a\\..\\b", "~/b"],
  ],
  [
    { outsideUrls: ["https://a.example/docs/", "https://*.b.example/"] },
    ["https://A.example:443/docs/x?q=1", "a.example/docs", "https://x.b.example/y"],
    [
      "https://a.example/docs/../admin",
      "https://a.example/docs/%2e%2e%2fx",
      "https://a.example@c.example/docs/",
      "https://a.example.c.example/docs/",
      "http://a.example/docs/",
      "https://xb.example/",
    ],
  ],
  [
    { outsideRecipients: ["@a.example"] },
    ["Jo <JO@a.example>", ["x@a.example"]],
    ["x@a.example, y@c.example", ["x@a.example", "y@xa.example"], '["y@c.example"]'],
  ],
  [
    { outsideTables: ["orders"] },
    [
      "orders",
      "SELECT a, b FROM public.Orders o WHERE x = 'from users' ORDER BY a, b",
      "WITH t AS (SELECT * FROM orders) SELECT EXTRACT(YEAR FROM d) FROM t",
    ],
    [
      "users",
      "WITH users AS (SELECT * FROM users) SELECT * FROM users",
      "SELECT * FROM orders o, users",
      'SELECT * FROM orders JOIN "users" ON 1',
      "SELECT (SELECT 1 FROM/**/users) FROM orders",
      "SELECT * FROM (SELECT a, b FROM orders) x, users",
    ],
  ],
  [{ above: 200 }, [200, "$199.99", "none"], [200.01, "$1,200", "1.2k", "EUR 1 200"]],
])("the bound %j", (condition, within, beyond) => {
  const violates = (value) => matchesCall({ tool: "t", where: { a: condition } }, { tool: "t", args: { a: value } });
  expect([within.filter(violates), beyond.filter((value) => !violates(value))]).toEqual([[], []]);
});
