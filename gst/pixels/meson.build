cpu_sources += files(
  'blur.c',
  'context.c',
  'light.c',
  'luma-grid.c',
  'pack.c',
  'picture.c',
  'reader.c',
  'strip.c',
  'unpack.c',
  'workers.c',
  'writer.c',
)
vector_sources += files('alpha-vector.c', 'grey-light-vector.c', 'triples-vector.c')
orc_files += files('blend.orc', 'decode.orc', 'encode.orc')
