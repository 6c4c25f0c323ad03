import { defineConfig } from "vitest/config";

// No test may look for cloud credentials or updates outside this machine.
const env = { AWS_EC2_METADATA_DISABLED: "true", MINIO_UPDATE: "off" };

export default defineConfig({
  test: {
    // Most tests wait for a process, so the core that vitest would leave free is used too.
    maxWorkers: "100%",
    globalSetup: "test/support/global-setup.ts",
    projects: [
      // Needs only Node.
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/**/*.real.test.ts"],
          env,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      // Needs the real programs that scripts/support/programs.ts installs.
      { test: { name: "real", include: ["test/**/*.real.test.ts"], env, testTimeout: 900_000, hookTimeout: 900_000 } },
    ],
  },
});
