/** Characters are UTF-16 code units, as in a string's `length`. */
export interface Limits {
  /** `null` for no cap. Default 15 with the mount tools, and `null` with the file tools. */
  readonly callsPerTurn: number | null;
  /** Lines in a page of `read_file` that gives no `limit`. */
  readonly pageLines: number;
  /** Characters in a page of `read_file`, and in a listing or the results of a search. */
  readonly pageChars: number;
  /** Bytes in a page of `fs_read`. */
  readonly readBytes: number;
  /** Bytes in one `fs_write`. */
  readonly writeBytes: number;
  /** The largest file that is loaded whole, as for an edit. */
  readonly editBytes: number;
  readonly imageBytes: number;
  /** Entries in a page of `ls` or `fs_list`. */
  readonly listEntries: number;
  /** Results of a search that asks for no number. */
  readonly searchResults: number;
  readonly maxSearchResults: number;
  /** Characters shown of each line that `grep` finds. */
  readonly grepLineChars: number;
  /** Another tool's output is saved to a file if it is longer. */
  readonly evictChars: number;
  /** Characters shown from each end of a saved output. */
  readonly previewChars: number;
  /** Entries that the catalog looks at in each mount. */
  readonly catalogScan: number;
}

export const MOUNT_CALLS_PER_TURN = 15;

export const DEFAULT_LIMITS: Limits = {
  callsPerTurn: null,
  pageLines: 2000,
  pageChars: 50_000,
  readBytes: 256 << 10,
  writeBytes: 1 << 20,
  editBytes: 32 << 20,
  imageBytes: 20 << 20,
  listEntries: 1000,
  searchResults: 100,
  maxSearchResults: 1000,
  grepLineChars: 500,
  evictChars: 80_000,
  previewChars: 500,
  catalogScan: 2000,
};
