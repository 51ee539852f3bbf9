cpu_sources += files('cell-writer.c', 'lens.c', 'renderer.c', 'view.c')
vector_sources += files('cell-luma-vector.c', 'lens-vector.c')
orc_files += files('goggles.orc')
