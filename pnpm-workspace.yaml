packages:
  - packages/*
  - apps/*
  - tooling/*

allowBuilds:
  better-sqlite3: true
  better-sqlite3-multiple-ciphers: true

# Scripts that set a variable then work on Windows too.
shellEmulator: true

# `pnpm test` and `pnpm demo` each work alone on a fresh clone.
verifyDepsBeforeRun: install
