cpu_sources += files(
  'blur.c',
  'context.c',
  'blend.c',
  'luma-grid.c',
  'pack.c',
  'picture.c',
  'reader.c',
  'strip.c',
  'unpack.c',
  'workers.c',
  'writer.c',
)
vector_sources += files('alpha-vector.c', 'grey-light-vector.c', 'packed24-vector.c')
orc_files += files('blend.orc', 'decode.orc', 'encode.orc')
