import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** The settings that pnpm hands to its scripts, which a user's own shell would not have. */
const FROM_PNPM =
  /^(npm_(package|lifecycle)_|npm_config_(user_agent|verify_deps|frozen_lockfile|shell_emulator)|NODE_PATH$)/;

/** Runs a program to its end and gives its output. A failure's message holds all that it printed. */
export async function run(
  cwd: string,
  program: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_PNPM.test(name)));
  try {
    const options = { cwd, env: { ...inherited, ...env }, maxBuffer: 2 ** 26, timeout: 600_000 };
    const running = promisify(execFile)(program, args, options);
    running.child.stdin?.end();
    return (await running).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout?: string };
    throw new Error(`${message}\n${stdout ?? ""}`);
  }
}
