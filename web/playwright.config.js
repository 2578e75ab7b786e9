import { execSync } from "node:child_process";

const executablePath =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v chromium-browser || command -v google-chrome").toString().trim();
const args = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export default {
  testDir: "tests",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: "http://127.0.0.1:4173/some/folder/",
    launchOptions: { executablePath, args },
    // Keeping the whole site for use offline takes a while, and only one test is about that.
    serviceWorkers: "block",
    actionTimeout: 30_000,
  },
  webServer: { command: "vite preview --host 127.0.0.1 --port 4173 --strictPort --base /some/folder/", port: 4173 },
};
