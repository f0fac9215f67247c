packages:
  - packages/*
  - apps/*
  - tooling/*

allowBuilds:
  better-sqlite3: true

# Scripts that set a variable then work on Windows too.
shellEmulator: true
