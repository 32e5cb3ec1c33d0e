import { auditCommand } from "./audit.js";
import { checkCommand } from "./check.js";
import { collectCommand } from "./collect.js";
import { compareCommand } from "./compare.js";
import { coverageCommand } from "./coverage.js";
import { demoCommand } from "./demo.js";
import { doctorCommand } from "./doctor.js";
import { downloadCommand } from "./download.js";
import { exportCommand } from "./export.js";
import { gateCommand } from "./gate.js";
import { guardCommand } from "./guard.js";
import { importCommand } from "./import.js";
import { initCommand } from "./init.js";
import { kappaCommand } from "./kappa.js";
import { leaderboardCommand } from "./leaderboard.js";
import { listCommand } from "./list.js";
import { loginCommand } from "./login.js";
import { powerCommand } from "./power.js";
import { promptsCommand } from "./prompts.js";
import { relabelCommand } from "./relabel.js";
import { reportCommand } from "./report.js";
import { reproduceCommand } from "./reproduce.js";
import { serveCommand } from "./serve.js";
import { showCommand } from "./show.js";
import { workerCommand } from "./worker.js";

export const COMMANDS = [
  demoCommand,
  initCommand,
  collectCommand,
  gateCommand,
  guardCommand,
  relabelCommand,
  reproduceCommand,
  reportCommand,
  showCommand,
  compareCommand,
  powerCommand,
  leaderboardCommand,
  coverageCommand,
  serveCommand,
  workerCommand,
  listCommand,
  checkCommand,
  doctorCommand,
  loginCommand,
  downloadCommand,
  importCommand,
  exportCommand,
  promptsCommand,
  auditCommand,
  kappaCommand,
];
