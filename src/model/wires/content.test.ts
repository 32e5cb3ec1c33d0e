import { expect, test } from "vitest";
import { textOfContent } from "./content.js";

test.each([
  [{ type: "input_text", text: "a" }, "a"],
  [{ type: "refusal", refusal: "a" }, "a"],
  [{ type: "document", title: "t", source: { type: "text", data: "a" } }, "t\na"],
  [{ type: "document", source: { type: "content", content: [{ type: "text", text: "a" }] } }, "a"],
  [{ type: "search_result", title: "t", source: "s", content: [{ type: "text", text: "a" }] }, "t\ns\na"],
  [{ type: "file", file: { filename: "t", file_data: "data:text/plain;base64,YQ==" } }, "t\na"],
  [{ type: "image", source: { type: "base64", data: "AAAA" } }, "[image omitted]"],
  [{ type: "input_image", image_url: "data:image/png;base64,AAAA" }, "[input_image omitted]"],
  [{ type: "image_url", image_url: { url: "https://host.test/a" } }, "https://host.test/a\n[image_url omitted]"],
  [{ type: "novel", words: "a" }, '{"type":"novel","words":"a"}'],
])("%j reads as %j", (part, text) => {
  expect(textOfContent([part])).toBe(text);
});
