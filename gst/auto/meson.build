auto_sources = files(
  'bin.c',
  'branch.c',
  'caps.c',
  'chain.c',
  'gate.c',
  'mask-converter.c',
  'pairer.c',
  'switch.c',
)
