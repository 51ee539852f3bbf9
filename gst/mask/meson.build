mask_sources = files(
  'mask-feed.c',
  'mask-pad.c',
  'mask-seek.c',
  'pairing.c',
)
