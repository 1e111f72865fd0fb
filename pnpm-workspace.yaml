packages:
  - packages/*
  - tools/*

# None of these needs its install script: they are optional or unused native add-ons, or ship their binaries.
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - msgpackr-extract
  - protobufjs
  - sqlite3
  - ssh2

updateNotifier: false

# This peer in the benchmark needs the callback API of node-redis 3, and does not say so.
packageExtensions:
  eventstore:
    dependencies:
      redis: ^3.1.2
  # These two import the types of ioredis, and must get the benchmark's version of it.
  async-cache-dedupe:
    peerDependencies:
      ioredis: "*"
  redlock:
    peerDependencies:
      ioredis: "*"
