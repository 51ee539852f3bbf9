cpu_sources += files(
  'blend.c',
  'blur.c',
  'cell-light.c',
  'context.c',
  'hdr.c',
  'luma-grid.c',
  'pack.c',
  'picture.c',
  'reader.c',
  'recode.c',
  'strip.c',
  'unpack.c',
  'workers.c',
  'writer.c',
)
vector_sources += files('alpha-vector.c', 'cell-blend-vector.c', 'grey-light-vector.c', 'packed24-vector.c', 'recode-vector.c')
orc_files += files('blend.orc', 'cell-light.orc', 'decode.orc', 'encode.orc', 'hdr.orc')
