auto_sources = files(
  'bin.c',
  'branch.c',
  'caps.c',
  'mask-relay.c',
)
