mask_sources = files(
  'mask-pad.c',
  'mask-queue.c',
  'mask-seek.c',
  'pairing.c',
  'stream.c',
)
