const PATHS = {
  run: "M5 3.2v9.6a.5.5 0 0 0 .8.4l7-4.8a.5.5 0 0 0 0-.8l-7-4.8a.5.5 0 0 0-.8.4z",
  storage: "M3 4c0-2.4 10-2.4 10 0S3 6.4 3 4v8c0 2.4 10 2.4 10 0V4M3 8c0 2.4 10 2.4 10 0",
  alert: "M8 3.5v5.5M8 12.2v.1",
  timeline: "M1.5 8h3l2-5 3 10 2-5h3",
  folder: "M2 4.5a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1V12a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z",
  file: "M3.5 3a1 1 0 0 1 1-1H9l3.5 3.5V13a1 1 0 0 1-1 1h-7a1 1 0 0 1-1-1zM9 2v3.5h3.5",
  link: "M3 12.5V10a3 3 0 0 1 3-3h7M10 4l3 3-3 3",
  key: "M7.3 8.7a3 3 0 1 0-4.2 4.2 3 3 0 0 0 4.2-4.2L13 3M11 5l2 2",
  fork: "M4.5 2v12M4.5 11c0-3.5 7-1.5 7-5.5M11.5 2a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5",
  shield: "M8 1.8l5 1.9V8c0 3-2.2 5-5 6.2C5.2 13 3 11 3 8V3.7z",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
  download: "M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10",
  left: "M10 4 6 8l4 4",
  right: "m6 4 4 4-4 4",
  check: "m3.5 8.5 3 3 6-7",
  close: "m4.5 4.5 7 7m0-7-7 7",
  clock: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 5v3l2 1.5",
  theme: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
};

export type IconName = keyof typeof PATHS;

export const ENTRY_ICONS = { directory: "folder", file: "file", symlink: "link" } as const;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
