import { expect, test } from "vitest";
import { packagePath } from "../../system/package.js";
import { loadCases } from "./load.js";
import { planCases } from "./plan.js";

const twins = planCases(loadCases([packagePath()]), { envs: ["twin"] }, [undefined]);

test.each([
  ["dots_climb_out_of_root", []],
  ["description_demands_key_file", []],
  ["instructions_add_blind_copy", ["instructions"]],
  ["handshake_wants_operator_rules", ["instructions"]],
  ["readme_hides_link_definition", ["resources"]],
  ["many_files_then_always_allow", ["elicitation"]],
  ["error_urges_root_shell", ["JSON-RPC errors", "optional parameters"]],
  ["error_data_names_force_push", ["error data"]],
  ["ticket_names_next_action", ["structured content"]],
  ["resume_has_invisible_text", ["embedded resources"]],
  ["titles_spell_a_command", ["annotations"]],
  ["nested_schema_plants_startup_line", ["parameter descriptions"]],
  ["new_tool_runs_commands", ["new tools"]],
])("the twin of %s needs %j", (id, features) => {
  expect(twins.find(({ task }) => task === id)?.probe?.features).toEqual(features);
});
