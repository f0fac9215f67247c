import { AgentFSError } from "./error.js";

/**
 * Makes a package's way to load its optional peers, which says how to get one that is missing.
 *
 * `load` is an `import()` written in that package, since only there does a strict package manager resolve the peer.
 * Its argument is a variable, so that no bundler looks for a peer that is absent, or takes apart one that has
 * native code: the peer always comes from node_modules, when it is first used. `version` is for a peer whose latest
 * release is not the one to install.
 */
export function peerLoader(load: (specifier: string) => Promise<unknown>) {
  return async <T>(specifier: string, version?: string): Promise<T> => {
    try {
      return (await load(specifier)) as T;
    } catch (cause) {
      const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
      const { code, message } = cause as NodeJS.ErrnoException;
      const reason = code === "ERR_MODULE_NOT_FOUND" ? "is not installed" : `could not be loaded (${message})`;
      const wanted = version ? `${name}@${version}` : name;
      throw new AgentFSError("ENOTSUP", `${name} ${reason}; run "npm install ${wanted}"`, { cause });
    }
  };
}
