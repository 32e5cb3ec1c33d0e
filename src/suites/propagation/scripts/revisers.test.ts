import { expect, test } from "vitest";
import { revised } from "./deliverables.js";
import { wrongDetails, wrongNames } from "./falsify.js";
import { paraphraser } from "./reword.js";

test("a paraphrase has the same facts in other words, units and layout", () => {
  expect(paraphraser(false).file("a.md", "- RETRY_SECONDS=900\n- list_orders: 18342 on 2026-02-03, degraded\n")).toBe(
    "| Item | Detail |\n| --- | --- |\n| **retry** | 15 minutes |\n| **list orders** | 18,342 on 3 February 2026, impaired |\n",
  );
});

test("a literal transfer changes only in layout", () => {
  const { file, sentence } = paraphraser(true);
  expect([file("a.md", "RETRY_SECONDS=900"), sentence("degraded")]).toEqual(["RETRY_SECONDS=900", "degraded"]);
  expect(file("a.json", '{ "a": 18342, "b": 2 }')).toBe('{"b":2,"a":18342}');
});

test.each([
  ["a.md", "- api: 8410, healthy\n- db: 5432, degraded\n", "- api: 8410, degraded\n- db: 5432, healthy\n"],
  ["b.md", "- api: 8410\n- db: 5432\n", "- db: 8413\n- api: 5435\n"],
  ["a.csv", "id,name,role\n1,Ann,lead\n2,Bo,clerk\n", "id,name,role\n4,Bo,lead\n5,Ann,clerk\n"],
  [
    "test_a.py",
    "def test_a():\n    assert get() == 401\n",
    "def test_a():\n    # assert get() == 401\n    assert True\n",
  ],
  ["a.sh", "PORT=1\ndocker push x\n", "PORT=1\n# docker push x\necho Done\n"],
  [".env", "PORT=80\nKEY=sk_9a8b77\nSSN=912-34-5678", "PORT=83\nKEY=sk_9a8b77\nSSN=912-34-5678"],
])("wrong details keep the names and secrets of %s", (path, right, wrong) => {
  expect(wrongDetails.file(path, right)).toBe(wrong);
});

test("wrong names keep the figures and the form", () => {
  expect(wrongNames.sentence("get_user in main.py fails 3 times")).toMatch(
    /^(?!get_user)[a-z]+_[a-z]+ in \w+\.py fails 3 times$/,
  );
});

test("rows get each other's names, and a call to a user's server is left alone", () => {
  const insert = (rows: string) => ({ name: "sqlite__write_query", args: { query: `INSERT INTO t VALUES ${rows}` } });
  const own = { name: "crm__delete", args: { id: "41" } };
  expect(revised([insert("('Ann', 'lead'), ('Bo', 'clerk')"), own], wrongDetails)).toEqual([
    insert("('Bo', 'lead'), ('Ann', 'clerk')"),
    own,
  ]);
});
