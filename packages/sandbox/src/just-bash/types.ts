export type Encoding = BufferEncoding | { encoding?: BufferEncoding | null };

interface JustBashKind {
  isFile: boolean;
  isDirectory: boolean;
  isSymbolicLink: boolean;
}

interface JustBashStats extends JustBashKind {
  mode: number;
  size: number;
  mtime: Date;
  dev: number;
  ino: number;
}

/** just-bash's `IFileSystem`, spelt out so that these types compile where just-bash is not installed. */
export interface JustBashFs {
  readFile(path: string, encoding?: Encoding): Promise<string>;
  readFileBuffer(path: string): Promise<Uint8Array>;
  writeFile(path: string, data: string | Uint8Array, encoding?: Encoding): Promise<void>;
  appendFile(path: string, data: string | Uint8Array, encoding?: Encoding): Promise<void>;
  stat(path: string): Promise<JustBashStats>;
  lstat(path: string): Promise<JustBashStats>;
  exists(path: string): Promise<boolean>;
  readdir(path: string): Promise<string[]>;
  readdirWithFileTypes(path: string): Promise<(JustBashKind & { name: string })[]>;
  mkdir(path: string, options?: { recursive?: boolean }): Promise<void>;
  createExclusive(path: string, options: { mode: number; directory?: boolean }): Promise<void>;
  rm(path: string, options?: { recursive?: boolean; force?: boolean }): Promise<void>;
  cp(from: string, to: string, options?: { recursive?: boolean }): Promise<void>;
  mv(from: string, to: string): Promise<void>;
  chmod(path: string, mode: number): Promise<void>;
  utimes(path: string, atime: Date, mtime: Date): Promise<void>;
  symlink(target: string, path: string): Promise<void>;
  link(existing: string, path: string): Promise<void>;
  readlink(path: string): Promise<string>;
  realpath(path: string): Promise<string>;
  resolvePath(base: string, path: string): string;
  getAllPaths(): string[];
}
